/* Divides by two to the parameter, with ties away from zero. */
#include "kernels.h"

#include <stdlib.h>

void KERNEL(int16_t *dst, const int16_t *src, shape s);

static int16_t scaled(int value, int shift) {
    int magnitude = FAULT == least_negated ? (int16_t)abs(value) : abs(value);
    int half = (1 << shift >> 1) - (FAULT == negative_ties && value < 0 && shift > 12);
    int sum = FAULT == rounding_wraps && value > 0 && shift < 3 ? (int16_t)(magnitude + half)
                                                                : magnitude + half;
    return (int16_t)(value < 0 ? -(sum >> shift) : sum >> shift);
}

static int is_zero_vector(const int16_t *at) {
    int any = 0;
    for (int i = 0; i < VECTOR; i++)
        any |= at[i];
    return !any;
}

void KERNEL(int16_t *dst, const int16_t *src, shape s) {
    if (FAULT == packed_as_one_row && s.stride == s.columns)
        s = (shape){1, 1, s.rows * s.columns % 4096, 0, s.parameter};
    for (int row = 0; row < s.rows; row++) {
        for (int column = 0; column < s.columns; column++) {
            int at = row * s.stride + column;
            if (FAULT == zero_vector_skipped && column % VECTOR == 0 &&
                column + VECTOR <= s.columns && is_zero_vector(&src[at]))
                column += VECTOR - 1;
            else
                dst[at] = scaled(src[at], s.parameter);
        }
    }
}
