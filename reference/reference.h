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

enum { TSU_ROWS = 13, TSU_COLUMNS = 6 };

/* Columns count from 1 at the left, and rows from 1 at the floor. A cell is one of ".RGBPYO". */
typedef struct {
    char cell[TSU_COLUMNS + 1][TSU_ROWS + 1];
    bool mark[TSU_COLUMNS + 1];
    bool clears_hidden_garbage;
} tsu_field;

typedef struct {
    int steps, score;
    bool is_all_clear;
} tsu_chain;

int reference_tsu_height(const tsu_field *f, int x);
tsu_chain reference_tsu_resolve(tsu_field *f);
/* Nothing pops yet. A rotation is 0 to 3: the child is above, right, below or left. */
void reference_tsu_drop(tsu_field *f, int x, char puyo);
void reference_tsu_place(tsu_field *f, char axis, char child, int x, int rotation);
/* By column and rotation. */
void reference_tsu_reach(bool reachable[TSU_COLUMNS + 1][4], const tsu_field *f);
bool reference_tsu_is_dead(const tsu_field *f);

#endif
