/* Building boards that do something: shapes, filler, and chains grown from either end. */
#ifndef GRIDFUZZ_SIMS_PUYO_BUILD_H
#define GRIDFUZZ_SIMS_PUYO_BUILD_H

#include "board.h"

typedef struct {
    board b;
    gf_rng *rng;
    int colours;
} builder;

/* A connected shape of up to `size` cells within `room`: a blob, a snake or a line. */
cells grow_shape(gf_rng *rng, cells start, int size, cells room);

/* The cells that `places` have, counting only those of `among` in each column. */
cells pick_among(cells among, cells places);

/* Fills the empty cells of `wanted` without changing what vanishes, where any colour allows it. */
void fill_quietly(builder *u, cells wanted);
/* Fills the gaps under every cell likewise. */
void support(builder *u);
/* Adds puyos on top, up to `height`, that leave the number of steps as it is. */
void heap_on_top(builder *u, int height);

/* Makes the chain a step longer at its start, with `groups` new groups of `size` cells. */
bool prepend_step(builder *u, int size, int groups, int attempts);
/* Makes it a step longer at its end, so that a fault in how the last step falls changes the count.
 */
bool append_step(builder *u);
/* Prepends groups of four, backing up at dead ends. On giving up it leaves the deepest it saw. */
bool deepen(builder *u, int depth, int effort);

/* climb.c. Drives one measure of a later step up, until `patience` changes have gained nothing. */
void climb(builder *u, int patience);

#endif
