/* What each step of a chain does, beside what the steps before it did. */
#ifndef GRIDFUZZ_SIMS_PUYO_HISTORY_H
#define GRIDFUZZ_SIMS_PUYO_HISTORY_H

#include "board.h"

typedef enum {
    GONE_NOW,
    GONE_SO_FAR,
    GONE_FROM_A_STILL_COLUMN, /* one that no earlier step has touched */
    COLOURS_GONE,
    FALLING_COLUMNS,
    EVENNESS,     /* of the heights before the step: HEIGHT less their spread */
    SAME_COLOURS, /* steps in a row */
    SAME_CELLS,
    MEASURES,
} measure;

/* All zeros, but for the board, stands before the first step. */
typedef struct {
    board b;
    int steps;
    int measures[MEASURES]; /* of the last step */
    cells gone, ever_gone;
    unsigned colours;
} history;

/* False if nothing vanishes. */
bool history_step(history *h);

#endif
