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
    container:
      image: debian:12
      # The sanitizers of clang 14 need the address space that `setarch -R` gives.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-
      - run: setarch -R scripts/fuzz --time 2h --machine nightly
      # Also when there are findings, so that the next night can say which are fixed.
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: |
            gridfuzz-out/report.html
            gridfuzz-out/findings
