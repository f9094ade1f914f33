name: Tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        # The linters' verdicts change with their versions, so one system runs them.
        include:
          - {image: "debian:12", command: .ci/run}
          - {image: "debian:13", command: scripts/test}
          - {image: "ubuntu:22.04", command: scripts/test}
          - {image: "ubuntu:24.04", command: scripts/test}
    runs-on: ubuntu-latest
    container:
      image: ${{ matrix.image }}
      # Sanitizers before LLVM 17 need a system call that Docker's default profile refuses.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - run: ${{ matrix.command }}
      - run: build/gridfuzz replay --junit build/replay.xml
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: replay-${{ strategy.job-index }}
          path: build/replay.xml
