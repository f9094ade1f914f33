/* The rounded mean of the box around each byte. The parameter is its radius. */
#include "kernels.h"

#include <string.h>

void KERNEL(uint8_t *dst, const uint8_t *src, shape s);

static uint32_t column_sum(const uint8_t *src, shape s, int row, int column) {
    uint32_t sum = 0;
    for (int y = row - s.parameter; y <= row + s.parameter; y++)
        sum += src[clamped(y, 0, s.rows - 1) * s.stride + clamped(column, 0, s.columns - 1)];
    return sum;
}

static uint8_t mean(uint32_t sum, uint32_t area) {
    sum += area / 2;
    if (FAULT == narrow_sum)
        sum = (uint16_t)sum;
    if (FAULT == short_reciprocal)
        return (uint8_t)((uint64_t)sum * (((1 << 22) + area - 1) / area) >> 22);
    return (uint8_t)(sum / area);
}

void KERNEL(uint8_t *dst, const uint8_t *src, shape s) {
    int side = 2 * s.parameter + 1;
    int whole = (s.columns + VECTOR - 1) / VECTOR * VECTOR;
    int end = s.columns - (FAULT == lone_tail && s.columns > VECTOR && s.columns % VECTOR == 1);
    if (FAULT == tail_into_padding && whole <= s.stride)
        end = whole;
    if (FAULT == aligned_rows && s.stride % VECTOR == 0 && (uintptr_t)src % VECTOR != 0)
        __builtin_trap();
    for (int row = 0; row < s.rows; row++) {
        uint8_t *out = &dst[row * s.stride];
        if (FAULT == flat_rows_skipped && row > 0 && s.columns >= VECTOR &&
            memcmp(&src[row * s.stride], &src[(row - 1) * s.stride], s.columns) == 0) {
            memcpy(out, out - s.stride, s.columns);
            continue;
        }
        uint32_t sum = 0;
        for (int x = -s.parameter; x < s.parameter; x++)
            sum += column_sum(src, s, row, x);
        for (int column = 0; column < end; column++) {
            sum += column_sum(src, s, row, column + s.parameter);
            out[column] = mean(sum, side * side);
            sum -= column_sum(src, s, row, column - s.parameter);
        }
    }
}
