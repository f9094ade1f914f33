#!/bin/bash
# Builds SIM_fuzzer into $OUT, from the project's root, with the service's compiler and flags alone.
set -euo pipefail
shopt -s extglob

read -ra cflags <<<"${CFLAGS-}"
read -ra link_flags <<<"$CXXFLAGS $LIB_FUZZING_ENGINE"
work=$(mktemp -d "${WORK:-${TMPDIR:-/tmp}}/objects.XXXXXX")
trap 'rm -rf "$work"' EXIT
sims=(bomberman puyo)

# Only a back end's own files get its instruction set; the core asks the CPU before it calls them.
compile() {
    local extra=()
    case $(uname -m):$1 in
    x86_64:*/avx2.c) extra=(-mavx2 -mbmi -mbmi2 -mpopcnt) ;;
    x86_64:*/avx512.c) extra=(-mavx2 -mbmi -mbmi2 -mpopcnt -mavx512bw -mavx512vl) ;;
    aarch64:*/neon.c) ;;
    */avx2.c | */avx512.c | */neon.c) return ;;
    esac
    $CC "${cflags[@]}" "${extra[@]}" -std=c11 -D_GNU_SOURCE -Icore -Icore/include -Ireference \
        -Ifuzz -Ifuzz/include -Ifuzz/sims -c "$1" -o "$2"
}

sed -e "s/@declarations@/$(printf 'const gf_simulation *%s_simulation(void);' "${sims[@]}")/" \
    -e "s/@functions@/$(printf '%s_simulation,' "${sims[@]}")/" \
    -e 's/@name@/gridfuzz/; s/@version@//' cmake/registry.c.in >"$work/registry.c"

for source in core/*.c core/*/*.c core/puyo/batch/*.c reference/*.c fuzz/sims/*/!(link_*).c \
    fuzz/{support,input,compare}/*.c \
    fuzz/targets/{.,libfuzzer,own}/*.c "$work/registry.c"; do
    compile "$source" "$work/$(cksum <<<"$source" | cut -d' ' -f1).o"
done

for sim in "${sims[@]}"; do
    sed "s/@sim@/$sim/" cmake/target_sim.c.in >"$work/target.c"
    compile "$work/target.c" "$work/target.o"
    $CXX "$work"/*.o "${link_flags[@]}" -o "$OUT/${sim}_fuzzer"
    rm -f "$OUT/${sim}_fuzzer_seed_corpus.zip"
    zip -qj "$OUT/${sim}_fuzzer_seed_corpus.zip" "corpus/$sim"/*.in
    cp ".clusterfuzzlite/$sim.dict" "$OUT/${sim}_fuzzer.dict"
    printf '[libfuzzer]\nmax_len = 67000\n' >"$OUT/${sim}_fuzzer.options"
done
