/* Patterns for any grid. Numbers get those of codes through a palette, and some of their own. */
#ifndef GRIDFUZZ_PAINT_NUMBERS_H
#define GRIDFUZZ_PAINT_NUMBERS_H

#include "input/cells.h"

/* The grid has its size and its type. It is left to be fitted. */
void gf_paint_cells(gf_case *c, gf_rng *rng, const gf_cell_range *range);

enum { GF_LARGEST_PALETTE = 64 };

/* Codes to draw in. They are the grid's own cells if it holds codes. Otherwise they start as zeros,
 * and each stands for a number. It starts as zeros, and must not be moved. */
typedef struct {
    gf_case *codes;
    int values;
    gf_case own;
    gf_bits palette[GF_LARGEST_PALETTE];
} gf_sketch;

void gf_begin_sketch(gf_sketch *sketch, gf_case *c, gf_rng *rng, const gf_cell_range *range);
/* The grid becomes the sketch, whose size may have changed. */
void gf_finish_sketch(gf_case *c, const gf_sketch *sketch);
/* Only the cells that were drawn on change. */
void gf_lay_sketch_over(gf_case *c, const gf_sketch *sketch);
void gf_sketch_free(gf_sketch *sketch);

#endif
