/* The 128-bit operations in plain C, for whatever vectors the compiler has. */
#include "vectors.h"

GF_INLINE lanes average(lanes a, lanes b) {
    return (a + b) >> 1;
}

GF_INLINE bool any(lanes a) {
    return (((halves)a)[0] | ((halves)a)[1]) != 0;
}

/* The product adds the four lanes of a word in its top one. */
GF_INLINE unsigned nonzero_columns(lanes a) {
    halves bits = (halves)((lanes)(a != 0) & (lanes){1, 2, 4, 8, 16, 32});
    return (unsigned)((bits[0] | bits[1]) * 0x0001000100010001 >> 48);
}

/* The tables are constants, so the compiler drops the entries that are zero. */
GF_INLINE bytes lookup(bytes table, bytes index) {
    bytes found = {0};
    GF_UNROLL
    for (int i = 0; i < 16; i++)
        found |= (bytes)(index == (uint8_t)i) & table[i];
    return found;
}
