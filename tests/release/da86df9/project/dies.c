#include <piles.h>
#include <stdlib.h>
void put(int32_t *piles, int pile) {
    if (++piles[pile] == 3)
        abort();
}
