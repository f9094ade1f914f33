/* Smooths a picture with the weights 1 2 1, across and down. Beyond an edge, the edge repeats. */
#include <stddef.h>
#include <stdint.h>

static int clamp(int place, int side) {
    return place < 0 ? 0 : place < side ? place : side - 1;
}

void blur(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, int width, int height);

void blur(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, int width, int height) {
    static const int weights[] = {1, 2, 1};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int i = 0; i < 3; i++)
                for (int k = 0; k < 3; k++)
                    sum += weights[i] * weights[k] *
                           src[clamp(y + i - 1, height) * stride + clamp(x + k - 1, width)];
            dst[y * stride + x] = (uint8_t)((sum + 8) / 16);
        }
    }
}
