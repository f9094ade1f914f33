# For a repository with a description at its top, and gridfuzz as a submodule.
name: gridfuzz
on:
  push:
  schedule:
    - cron: "17 2 * * *"
permissions:
  contents: read
env:
  DESCRIPTION: life.json
jobs:
  gridfuzz:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
      # Before anything can fail, so that an empty folder never takes a campaign's place.
      - uses: actions/cache/restore@v5
        id: restore
        if: github.event_name == 'schedule'
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-
      - run: gridfuzz/scripts/build
        id: build
      - run: gridfuzz/build/gridfuzz replay "$DESCRIPTION"
        if: hashFiles('corpus/**') != ''
      - run: gridfuzz/build/gridfuzz check "$DESCRIPTION" --seed 1
      - run: gridfuzz/build/gridfuzz fuzz "$DESCRIPTION" --time 1h --machine nightly
        # Also after a failure above, so that one open finding does not stop the search for others.
        if: ${{ !cancelled() && steps.build.outcome == 'success' && steps.restore.outcome == 'success' }}
      - uses: actions/cache/save@v5
        if: always() && steps.restore.outcome == 'success'
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
      # As one archive, since an upload refuses a colon in a file's name.
      - run: tar -czf findings.tar.gz --ignore-failed-read gridfuzz-out/report.html gridfuzz-out/findings
        if: failure()
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: findings
          path: findings.tar.gz
