#define RULES 2
#include <piles.h>
void put(int32_t *piles, int pile) {
    volatile int bits = 1 << 16 * pile;
    piles[pile]++;
}
