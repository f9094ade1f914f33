name: Nightly campaign
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
concurrency: nightly
jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache/restore@v5
        id: restore
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-
      - run: scripts/fuzz --time 2h --machine nightly
      # Also when there are findings, so that the next night can say which are fixed.
      - uses: actions/cache/save@v5
        if: always() && steps.restore.outcome == 'success'
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: report
          path: |
            gridfuzz-out/report.html
            gridfuzz-out/findings
