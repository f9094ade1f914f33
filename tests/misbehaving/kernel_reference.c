#include "kernel.h"

int64_t halve(uint8_t *dst, uint8_t *src, int stride, int rows, int columns) {
    int64_t sum = 0;
    for (int at = 0; at < rows * stride; at++) {
        if (at % stride < columns) {
            sum += src[at];
            dst[at] = src[at] >> 1;
        }
    }
    return sum;
}
