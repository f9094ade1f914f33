#include "flips.h"

#include <gridfuzz/model.h>

static uint64_t flipped;

void gridfuzz_start(const gf_input *input) {
    const int32_t *board = gf_grid_of(input, "board").cells;
    uint64_t own = 0;
    uint64_t other = 0;
    for (int i = 0; i < 64; i++) {
        own |= (uint64_t)(board[i] == 'X') << i;
        other |= (uint64_t)(board[i] == 'O') << i;
    }
    flipped = fast_flips(own, other, (int)gf_value(input, "square"));
}

void gridfuzz_show(gf_view *view) {
    gf_show_value(view, "flipped", (int64_t)flipped);
}
