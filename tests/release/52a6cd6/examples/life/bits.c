/* A whole row at once: each cell's count of neighbours is held in one bit of three words. */
#include "life.h"

void life_bits(uint64_t *grid, int rows, int columns) {
    uint64_t inside = UINT64_MAX >> (64 - columns);
    uint64_t above = 0;
    for (int row = 0; row < rows; row++) {
        uint64_t here = grid[row];
        uint64_t below = row + 1 < rows ? grid[row + 1] : 0;
        const uint64_t around[8] = {above << 1, above,      above >> 1, here << 1,
                                    here >> 1,  below << 1, below,      below >> 1};
        uint64_t ones = 0;
        uint64_t twos = 0;
        uint64_t crowded = 0;
        for (int i = 0; i < 8; i++) {
            crowded |= twos & ones & around[i];
            twos ^= ones & around[i];
            ones ^= around[i];
        }
        grid[row] = twos & ~crowded & (ones | here) & inside;
        above = here;
    }
}
