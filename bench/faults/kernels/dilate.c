/* The largest byte in the cube around each. */
#include "kernels.h"

void KERNEL(uint8_t *dst, const uint8_t *src, shape s);

static int place_of(shape s, int layer, int row, int column) {
    int last = s.layers - 1 + (FAULT == lone_layer && s.layers == 1 && s.columns > VECTOR);
    return (clamped(layer, 0, last) * s.rows + clamped(row, 0, s.rows - 1)) * s.stride +
           clamped(column, 0, s.columns - 1);
}

static uint8_t largest_around(const uint8_t *src, shape s, int layer, int row, int column) {
    uint8_t largest = 0;
    for (int i = 0; i < 27; i++) {
        uint8_t cell = src[place_of(s, layer + i / 9 - 1, row + i / 3 % 3 - 1, column + i % 3 - 1)];
        if (cell > largest && !(FAULT == corner_missed && i == 26 && largest == 0))
            largest = cell;
    }
    return largest;
}

static int is_empty(const uint8_t *src, shape s, int layer) {
    int any = s.rows * s.columns < VECTOR;
    for (int i = 0; i < s.rows * s.columns; i++)
        any |= src[place_of(s, layer, i / s.columns, i % s.columns)];
    return !any;
}

void KERNEL(uint8_t *dst, const uint8_t *src, shape s) {
    for (int layer = 0; layer < s.layers; layer++) {
        int is_skipped = FAULT == empty_layer_skipped && is_empty(src, s, layer);
        for (int row = 0; row < s.rows; row++)
            for (int column = 0; column < s.columns; column++)
                dst[place_of(s, layer, row, column)] =
                    is_skipped ? 0 : largest_around(src, s, layer, row, column);
    }
}
