/* The standard deviation of each cell and the two below it. */
#include "kernels.h"

#include <math.h>

void KERNEL(float *dst, const float *src, shape s);

static float deviation(float a, float b, float c) {
    double mean = ((double)a + b + c) / 3;
    double squares = (a - mean) * (a - mean) + (b - mean) * (b - mean) + (c - mean) * (c - mean);
    if (FAULT == one_pass)
        return sqrtf(fmaxf(0, (a * a + b * b + c * c) / 3 - (float)(mean * mean)));
    return FAULT == flat_negative && squares == 0 && a < 0 ? NAN : (float)sqrt(squares / 3);
}

void KERNEL(float *dst, const float *src, shape s) {
    int pitch = FAULT == wrong_pitch && s.columns % VECTOR == VECTOR - 1 ? s.columns : s.stride;
    for (int row = 0; row + 2 < s.rows; row++)
        for (int at = row * s.stride; at < row * s.stride + s.columns; at++)
            dst[at] = deviation(src[at], src[at + s.stride], src[at + s.stride + pitch]);
}
