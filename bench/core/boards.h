/* The sets of Puyo boards that are timed: distinct, settled, in four colours, the same on every
 * run. */
#ifndef GRIDFUZZ_BENCH_BOARDS_H
#define GRIDFUZZ_BENCH_BOARDS_H

#include <gridfuzz/puyo.h>

/* With fewer boards, the branch predictor learns them. */
enum { SET_SIZE = 16384 };

typedef enum {
    RANDOM_BOARDS, /* uniform heights and colours */
    QUIET_BOARDS,  /* those of them on which nothing vanishes */
    DEEP_BOARDS,   /* chains of 10 to 18 steps, evenly */
    SET_COUNT,
} set_kind;

void make_boards(char texts[SET_SIZE][GF_PUYO_TEXT_SIZE], set_kind kind);

#endif
