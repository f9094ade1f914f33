/* Requirements and distinct values: whether they hold, and making them hold. */
#ifndef GRIDFUZZ_CONSTRAINTS_H
#define GRIDFUZZ_CONSTRAINTS_H

#include "input/walk.h"

typedef uint32_t gf_constraint_set;

bool gf_holds(gf_walk *walk, int constraint);
/* Changes values of the block of `owner`, or a cell, so that it holds along with those `met`. */
bool gf_make_hold(gf_walk *walk, int owner, int constraint, gf_constraint_set met);
/* For a requirement that holds: now and then moves one of its values to where it only just does, or
 * to a number that it names. Returns true if it has. */
bool gf_try_an_edge(gf_walk *walk, int owner, int constraint, gf_constraint_set met);
/* Once a block fits, its distinct values are taken, and it is added to its sums. */
void gf_take_values(gf_walk *walk, gf_constraint_set met);

#endif
