/* Puyo on whatever vectors the compiler has without being told the CPU. */
#include "vectors.h"

GF_INLINE lanes average(lanes a, lanes b) {
    return (a + b) >> 1;
}

GF_INLINE bool any(lanes a) {
    return (((halves)a)[0] | ((halves)a)[1]) != 0;
}

GF_INLINE bytes lookup(bytes table, bytes index) {
    bytes found = {0};
    for (int i = 0; i < 16; i++)
        found[i] = table[index[i]];
    return found;
}

#include "chain.h"
#include "text.h"

const gf_puyo_kernels gf_puyo_portable = {parse, print, step, chain};
