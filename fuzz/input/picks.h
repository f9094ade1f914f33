/* Numbers, cells and sizes, leaning to where faults are. */
#ifndef GRIDFUZZ_PICKS_H
#define GRIDFUZZ_PICKS_H

#include "input/domain.h"

gf_rng gf_rng_of(uint64_t seed, uint64_t index);

/* Each leans to the ends of its range. */
int64_t gf_pick_number(gf_rng *rng, const gf_range *range, int scale);
gf_cell gf_pick_cell(gf_rng *rng, int values);

int gf_short_side(gf_rng *rng, const gf_side *side, int scale);
int gf_long_side(gf_rng *rng, const gf_side *side);
/* On either side of a whole number of vectors or tiles, of any width. */
int gf_side_near_vectors(gf_rng *rng, const gf_side *side);
void gf_pick_sides(int *rows, int *columns, gf_rng *rng, const gf_grid_rules *grid,
                   int64_t max_cells, int scale);

#endif
