/* The specification: each simulation as its statement reads, with no thought for speed. */
#ifndef GRIDFUZZ_REFERENCE_H
#define GRIDFUZZ_REFERENCE_H

#include <stdbool.h>
#include <stdint.h>

/* Replaces `grid` (rows * columns of '.' and 'O') with the grid after `seconds` seconds.
 * Returns false if memory runs out. */
bool reference_bomberman(char *grid, int rows, int columns, uint64_t seconds);

enum { PUYO_ROWS = 12, PUYO_COLUMNS = 6 };

/* Plays one chain step on `board` (top row first, '.' for empty). Returns false, and changes
 * nothing, if no group vanishes. */
bool reference_puyo_step(char board[PUYO_ROWS][PUYO_COLUMNS]);

/* Plays steps until nothing vanishes, and returns how many there were. */
int reference_puyo_chain(char board[PUYO_ROWS][PUYO_COLUMNS]);

#endif
