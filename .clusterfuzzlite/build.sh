#!/bin/bash
# Builds SIM_fuzzer into $OUT, from the project's root, with the service's compiler and flags alone.
set -euo pipefail


read -ra cflags <<<"${CFLAGS-}"
read -ra link_flags <<<"$CXXFLAGS $LIB_FUZZING_ENGINE"
work=$(mktemp -d "${WORK:-${TMPDIR:-/tmp}}/objects.XXXXXX")
trap 'rm -rf "$work"' EXIT
sims=(bomberman puyo tsu)

# The core's own build knows each back end's instruction set.
cmake -S . -B "$work/core" --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DGRIDFUZZ_HARNESS=OFF \
    -DGRIDFUZZ_TESTS=OFF -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
cmake --build "$work/core" --target gridfuzz_core

compile() {
    $CC "${cflags[@]}" -std=c11 -D_GNU_SOURCE -Icore/include -Ireference \
        -Ifuzz -Ifuzz/include -Ifuzz/sims -c "$1" -o "$2"
}

sed -e "s/@declarations@/$(printf 'const gf_simulation *%s_simulation(void);' "${sims[@]}")/" \
    -e "s/@functions@/$(printf '%s_simulation,' "${sims[@]}")/" \
    -e 's/@name@/gridfuzz/; s/@version@//' cmake/registry.c.in >"$work/registry.c"

for source in reference/*.c fuzz/sims/{bomberman,puyo,tsu}/*.c \
    fuzz/{support,input,compare,loop,modules}/*.c \
    fuzz/targets/{.,libfuzzer,lone,own}/*.c "$work/registry.c"; do
    compile "$source" "$work/$(cksum <<<"$source" | cut -d' ' -f1).o"
done

for sim in "${sims[@]}"; do
    sed "s/@sim@/$sim/" cmake/target_sim.c.in >"$work/target.c"
    compile "$work/target.c" "$work/target.o"
    $CXX "$work"/*.o "$work/core/core/libgridfuzz.a" "${link_flags[@]}" -o "$OUT/${sim}_fuzzer"
    rm -f "$OUT/${sim}_fuzzer_seed_corpus.zip"
    zip -qj "$OUT/${sim}_fuzzer_seed_corpus.zip" "corpus/$sim"/*.in
    cp ".clusterfuzzlite/$sim.dict" "$OUT/${sim}_fuzzer.dict"
    printf '[libfuzzer]\nmax_len = 67000\n' >"$OUT/${sim}_fuzzer.options"
done
