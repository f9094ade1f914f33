#include <piles.h>
void put(int32_t *piles, int pile) { piles[pile]++; }
