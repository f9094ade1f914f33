#include <stdint.h>
void put(int32_t *piles, int pile) {
    if (piles[pile] < FULL)
        piles[pile]++;
    if (piles[pile] > 4)
        piles[pile] = 4;
}
