/* Connect Four, which ends with a win. */
#include "faults.h"
#include <gridfuzz/model.h>

#include <string.h>

enum { ROWS = 6, COLUMNS = 7 };

static char board[ROWS][COLUMNS];
static int heights[COLUMNS], played, remembered, full_columns, winner;

void gridfuzz_start(const gf_input *input) {
    (void)input;
    memset(board, '.', sizeof board);
    memset(heights, 0, sizeof heights);
    played = remembered = full_columns = winner = 0;
}

bool gridfuzz_legal(const int64_t *move) {
    return !winner && heights[*move] < ROWS;
}

static int run_from(int row, int column, int down, int right) {
    int length = 0;
    for (int y = row + down, x = column + right;
         y >= 0 && y < ROWS && x >= 0 && x < COLUMNS && board[y][x] == board[row][column];
         y += down, x += right)
        length++;
    return length;
}

void gridfuzz_step(const int64_t *move) {
    int column = (int)*move;
    int row = heights[column]++;
    int mover = 1 + played++ % 2;
    board[row][column] = ".XO"[played / BOUND(last_cell, ROWS * COLUMNS) ? 0 : mover];
    remembered = played % (BOUND(history_of_38, 38) + 1);
    full_columns = (full_columns + (row == ROWS - 1)) % (BOUND(five_full_columns, 4) + 1);
    for (int way = 0; way < 4; way++) {
        int down = way > 0;
        int right = way == 0 ? 1 : way - 2;
        if (run_from(row, column, down, right) + run_from(row, column, -down, -right) >= 3)
            winner = mover;
    }
}

void gridfuzz_show(gf_view *view) {
    memcpy(gf_show_chars(view, "board", ROWS, COLUMNS), board, sizeof board);
    gf_show_value(view, "winner", winner);
    gf_show_value(view, "can_undo", remembered > 0);
    gf_show_value(view, "has_full_column", full_columns > 0);
}
