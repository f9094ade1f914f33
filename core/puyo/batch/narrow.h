/* What a batch needs of a back end, on vectors of a single segment; all but packing. */
#include "puyo/vectors.h"

GF_INLINE lanes high_product(lanes a, lanes b) {
    typedef uint32_t wide __attribute__((vector_size(32)));
    return __builtin_convertvector(
        __builtin_convertvector(a, wide) * __builtin_convertvector(b, wide) >> 16, lanes);
}

GF_INLINE lanes look_up(const uint8_t table[16], lanes index) {
    bytes entries;
    memcpy(&entries, table, sizeof entries);
    return (lanes)lookup(entries, (bytes)index) & 0xFF00;
}

GF_INLINE lanes load_planes(const gf_puyo_board *boards, int k) {
    lanes plane;
    memcpy(&plane, boards->planes[k], sizeof plane);
    return plane;
}

GF_INLINE lanes zip_low(lanes a, lanes b) {
    return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

GF_INLINE lanes zip_high(lanes a, lanes b) {
    return __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

/* The product adds the four lanes of a word in its top one. */
GF_INLINE int count_live(lanes found) {
    halves ones = (halves)((lanes)(found != 0) & 1);
    return (int)((ones[0] + ones[1]) * 0x0001000100010001 >> 48);
}

#include "slices.h"

#include "fall.h"
#include "queue.h"
