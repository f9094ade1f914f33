#include <piles.h>
static volatile int32_t heights[4];
void put(int32_t *piles, int pile) {
    volatile int32_t *volatile seen = heights;
    (void)seen[++piles[pile]];
}
