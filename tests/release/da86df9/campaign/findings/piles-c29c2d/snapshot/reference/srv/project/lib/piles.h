/* Stones go on three piles, which hold four each. Its includer defines put(). */
#include <gridfuzz/model.h>
#include <string.h>
#ifndef RULES
#define RULES 1
#endif

void put(int32_t *piles, int pile);
static int32_t piles[3];

void gridfuzz_start(const gf_input *input) { memcpy(piles, gf_grid_of(input, "start").cells, sizeof piles); }
bool gridfuzz_legal(const int64_t *move) { return piles[*move] < 4; }
void gridfuzz_step(const int64_t *move) { put(piles, (int)*move); }
void gridfuzz_show(gf_view *view) {
    gf_show_value(view, "rules", RULES);
    memcpy(gf_show_cells(view, "piles", 1, 3), piles, sizeof piles);
}
