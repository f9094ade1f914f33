# For a repository with fast.c, a folder of cases, and gridfuzz as a submodule.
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
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: gridfuzz/scripts/build
      - run: gridfuzz/build/gridfuzz replay puyo corpus --link fast.c
      - run: gridfuzz/build/gridfuzz check puyo --seed 1 --link fast.c
      - uses: actions/cache/restore@v4
        if: github.event_name == 'schedule'
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}
          restore-keys: campaign-
      - run: gridfuzz/build/gridfuzz fuzz puyo --time 1h --machine nightly --link fast.c
        if: github.event_name == 'schedule'
      - uses: actions/cache/save@v4
        if: always() && github.event_name == 'schedule'
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: |
            gridfuzz-out/report.html
            gridfuzz-out/findings
