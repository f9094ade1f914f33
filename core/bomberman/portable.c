/* Bomberman with plain 64-bit arithmetic, eight cells at a time. */
#include "backend.h"

#include <string.h>

typedef uint64_t words __attribute__((vector_size(16)));
typedef uint64_t faults;

static const uint64_t each_byte = 0x0101010101010101;

/* 'O' is odd and '.' is even, so the low bit of a cell's byte is the cell. */
GF_INLINE uint64_t symbols_of(uint64_t low_bits) {
    return each_byte * '.' + low_bits * ('O' - '.');
}

GF_INLINE uint64_t pack_word(const char *text, faults *seen) {
    uint64_t bits = 0;
    GF_UNROLL
    for (int i = 0; i < 64; i += 8) {
        uint64_t cells;
        memcpy(&cells, text + i, sizeof cells);
        uint64_t low_bits = cells & each_byte;
        *seen |= cells ^ symbols_of(low_bits);
        /* The product carries the low bit of byte k to bit 56 + k. */
        bits |= low_bits * 0x0102040810204080 >> 56 << i;
    }
    return bits;
}

GF_INLINE void print_word(char *text, uint64_t bits) {
    GF_UNROLL
    for (int i = 0; i < 64; i += 8) {
        /* Byte k keeps bit k, and adding 0x7F carries that into its top bit. */
        uint64_t spread = (bits >> i & 0xFF) * each_byte & 0x8040201008040201;
        uint64_t cells = symbols_of((spread + each_byte * 0x7F) >> 7 & each_byte);
        memcpy(text + i, &cells, sizeof cells);
    }
}

#include "rows.h"

const gf_bomberman_kernels gf_bomberman_portable = {pack, blast, print, print};
