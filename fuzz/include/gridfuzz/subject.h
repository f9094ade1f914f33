/* The functions that `gridfuzz ... --link FILE` tests. Define the one for your simulation, in C or
 * C++. Each call starts from fresh globals, and each buffer has exactly the size stated. */
#ifndef GRIDFUZZ_SUBJECT_H
#define GRIDFUZZ_SUBJECT_H

#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the number of chain steps. The top row is first, cells are ".RGBPY", and the board is
 * yours to change. */
int gridfuzz_puyo(char board[12][6]);

/* Replaces `grid`, rows * columns of '.' and 'O' with no line ends, by the grid after `seconds`. */
void gridfuzz_bomberman(char *grid, int rows, int columns, int64_t seconds);

/* For any other simulation: prints the answer to the judge's input, which ends in a NUL. */
void gridfuzz_solve(FILE *answer, const char *input);

#ifdef __cplusplus
}
#endif
#endif
