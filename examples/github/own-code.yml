# For a repository with a description at its top. Set its variable GRIDFUZZ_URL to where git can clone gridfuzz.
name: gridfuzz
on:
  push:
  schedule:
    - cron: "17 2 * * *"
permissions:
  contents: read
env:
  DESCRIPTION: life.json
  GRIDFUZZ_URL: ${{ vars.GRIDFUZZ_URL }}
  GRIDFUZZ_BRANCH: main # or a tag
jobs:
  gridfuzz:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # Before anything can fail, so that an empty folder never takes a campaign's place.
      - uses: actions/cache/restore@v5
        id: restore
        if: github.event_name == 'schedule'
        with:
          path: gridfuzz-out
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-
      - name: Fetch gridfuzz and its tools
        id: source
        run: |
          git clone --depth 1 --branch "$GRIDFUZZ_BRANCH" "${GRIDFUZZ_URL:?set this variable in the repository settings}" ~/gridfuzz
          ~/gridfuzz/scripts/need gcc g++ clang sanitizer-runtime llvm-symbolizer jansson afl-fuzz
          echo "key=gridfuzz-$(git -C ~/gridfuzz rev-parse HEAD)-$(clang --version | cksum | tr ' ' -)" >> "$GITHUB_OUTPUT"
          echo ~/gridfuzz-prefix/bin >> "$GITHUB_PATH"
      - uses: actions/cache/restore@v5
        id: built
        with:
          path: ~/gridfuzz-prefix
          key: ${{ steps.source.outputs.key }}
      - run: ~/gridfuzz/scripts/build && cmake --install ~/gridfuzz/build --prefix ~/gridfuzz-prefix
        if: steps.built.outputs.cache-hit != 'true'
      - uses: actions/cache/save@v5
        if: steps.built.outputs.cache-hit != 'true'
        with:
          path: ~/gridfuzz-prefix
          key: ${{ steps.source.outputs.key }}
      - run: gridfuzz --version
        id: build
      - run: gridfuzz replay "$DESCRIPTION"
        if: hashFiles('corpus/**') != ''
      - run: gridfuzz check "$DESCRIPTION" --seed 1
      - run: gridfuzz fuzz "$DESCRIPTION" --time 1h --machine nightly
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
