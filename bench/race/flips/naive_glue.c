#include "flips.h"

#include <gridfuzz/model.h>

static uint64_t flipped;

void gridfuzz_start(const gf_input *input) {
    flipped = naive_flips(gf_grid_of(input, "board").cells, (int)gf_value(input, "square"));
}

void gridfuzz_show(gf_view *view) {
    gf_show_value(view, "flipped", (int64_t)flipped);
}
