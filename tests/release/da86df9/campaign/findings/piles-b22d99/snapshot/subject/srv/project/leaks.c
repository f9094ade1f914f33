#define gridfuzz_start start_afresh
#include <piles.h>
#undef gridfuzz_start
static bool has_played;
void gridfuzz_start(const gf_input *input) {
    start_afresh(input);
    piles[0] += has_played;
}
void put(int32_t *piles, int pile) {
    piles[pile]++;
    has_played = true;
}
