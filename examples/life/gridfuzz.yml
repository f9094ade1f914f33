# For a repository with life.json at its top, and gridfuzz as a submodule.
name: gridfuzz
on:
  push:
  schedule:
    - cron: "17 2 * * *"
permissions:
  contents: read
jobs:
  gridfuzz:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # The sanitizers of clang 14 need the address space that `setarch -R` gives.
      options: --init --security-opt seccomp=unconfined
    defaults:
      run:
        shell: setarch -R sh -e {0}
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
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
      - run: gridfuzz/build/gridfuzz replay life.json
        if: hashFiles('corpus/**') != ''
      - run: gridfuzz/build/gridfuzz check life.json --seed 1
      - run: gridfuzz/build/gridfuzz fuzz life.json --time 1h --machine nightly
        if: github.event_name == 'schedule'
      - uses: actions/cache/save@v5
        if: always() && steps.restore.outcome == 'success'
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: findings
          path: |
            gridfuzz-out/report.html
            gridfuzz-out/findings
