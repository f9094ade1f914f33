/* The summed-area table of 16-bit cells. */
#include "kernels.h"

enum { TILE = 32 };

void KERNEL(uint32_t *dst, const uint16_t *src, shape s);

void KERNEL(uint32_t *dst, const uint16_t *src, shape s) {
    int is_past_tiles = s.rows % TILE == 1 && s.columns % TILE == 1 && s.columns > TILE;
    if (FAULT == overread)
        (void)*(const volatile uint16_t *)&src[(s.rows - 1) * s.stride + ((s.columns - 1) | 3)];
    for (int row = 0; row < s.rows; row++) {
        uint32_t sum = 0;
        for (int column = 0; column < s.columns; column++) {
            int at = row * s.stride + column;
            sum += FAULT == high_bit_signed && column == s.columns - 1 ? (uint32_t)(int16_t)src[at]
                                                                       : src[at];
            if (FAULT == row_sum_wraps)
                sum = (sum & 0x7FFFFF) - (sum & 0x800000);
            int carries = row > 0 && !(FAULT == second_tile && is_past_tiles && row == s.rows - 1);
            dst[at] = sum + (carries ? dst[at - s.stride] : 0);
        }
    }
}
