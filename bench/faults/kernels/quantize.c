/* Rounds floats to bytes, with ties to even. */
#include "kernels.h"

#include <math.h>

void KERNEL(uint8_t *dst, const float *src, shape s);

static uint8_t quantized(float value) {
    long whole = FAULT == ties_away ? lroundf(value) : lrintf(value);
    if (FAULT == half_added && value > 0 && value < 0.5F)
        whole = (long)(value + 0.5F);
    if (FAULT == clamped_late)
        whole = (int16_t)whole;
    return (uint8_t)clamped((int)whole, 0, UINT8_MAX);
}

void KERNEL(uint8_t *dst, const float *src, shape s) {
    for (int row = 0; row < s.rows; row++)
        for (int at = row * s.stride; at < row * s.stride + s.columns; at++)
            dst[at] = quantized(src[at]);
}
