/* Cells that are numbers: drawing those that numeric code goes wrong on, and simpler ones. What is
 * drawn may lie outside the range, since fitting follows. */
#ifndef GRIDFUZZ_NUMBERS_H
#define GRIDFUZZ_NUMBERS_H

#include "input/cells.h"

/* An end of the range or of a narrower type, a power of two, or one beside such a number. */
gf_bits gf_pick_edge(gf_rng *rng, const gf_cell_range *range);

/* A stretch of a range. */
typedef struct {
    gf_element element;
    uint64_t lowest, highest; /* ranks */
    bool is_by_value;         /* of floats, which then lie evenly from `low` to `high` */
    double low, high;
    double per_unit; /* they are whole multiples of its inverse, unless it is 0 */
} gf_interval;

/* All of the range, the numbers near zero, or those near an edge. */
gf_interval gf_pick_interval(gf_rng *rng, const gf_cell_range *range);

/* `share` is of 2^64. */
gf_bits gf_number_in(const gf_interval *interval, uint64_t share);

/* Of a grid of codes too. */
gf_bits gf_pick_any_cell(gf_rng *rng, const gf_cell_range *range);

/* To any other. A number may also go to one beside it, or have a bit flipped. */
void gf_change_cell(gf_case *c, size_t index, gf_rng *rng, const gf_cell_range *range);

/* Less is simpler: an integer's magnitude, or a float's digits and then its exponent. */
uint64_t gf_weight_of(gf_element element, gf_bits cell);
bool gf_is_negative(gf_element element, gf_bits cell);

/* The shrinker's tries at a cell, boldest first. One that does not apply gives the cell itself. */
int gf_count_simplifications(gf_element element);
gf_bits gf_simplified(gf_element element, gf_bits cell, int attempt);

#endif
