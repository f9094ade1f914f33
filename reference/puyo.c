/* Puyo Puyo (BOJ 11559): groups of four or more vanish together, then everything falls. */
#include "reference.h"

#include <string.h>

typedef struct {
    int size;
    int row[PUYO_ROWS * PUYO_COLUMNS];
    int column[PUYO_ROWS * PUYO_COLUMNS];
} group;

/* Adds this cell to the group if it has the colour, and then its four neighbours likewise. */
static void collect(char board[PUYO_ROWS][PUYO_COLUMNS], bool seen[PUYO_ROWS][PUYO_COLUMNS],
                    int row, int column, char colour, group *found) {
    if (row < 0 || row >= PUYO_ROWS || column < 0 || column >= PUYO_COLUMNS)
        return;
    if (seen[row][column] || board[row][column] != colour)
        return;
    seen[row][column] = true;
    found->row[found->size] = row;
    found->column[found->size] = column;
    found->size++;
    collect(board, seen, row - 1, column, colour, found);
    collect(board, seen, row + 1, column, colour, found);
    collect(board, seen, row, column - 1, colour, found);
    collect(board, seen, row, column + 1, colour, found);
}

static bool vanish(char board[PUYO_ROWS][PUYO_COLUMNS]) {
    bool seen[PUYO_ROWS][PUYO_COLUMNS];
    memset(seen, 0, sizeof seen);
    bool vanished = false;
    for (int row = 0; row < PUYO_ROWS; row++) {
        for (int column = 0; column < PUYO_COLUMNS; column++) {
            if (board[row][column] == '.')
                continue;
            group found;
            found.size = 0;
            collect(board, seen, row, column, board[row][column], &found);
            if (found.size < 4)
                continue;
            for (int i = 0; i < found.size; i++)
                board[found.row[i]][found.column[i]] = '.';
            vanished = true;
        }
    }
    return vanished;
}

/* A puyo with nothing under it moves down one cell, until none can. */
static void fall(char board[PUYO_ROWS][PUYO_COLUMNS]) {
    for (bool moved = true; moved;) {
        moved = false;
        for (int row = PUYO_ROWS - 2; row >= 0; row--) {
            for (int column = 0; column < PUYO_COLUMNS; column++) {
                if (board[row][column] != '.' && board[row + 1][column] == '.') {
                    board[row + 1][column] = board[row][column];
                    board[row][column] = '.';
                    moved = true;
                }
            }
        }
    }
}

bool reference_puyo_step(char board[PUYO_ROWS][PUYO_COLUMNS]) {
    if (!vanish(board))
        return false;
    fall(board);
    return true;
}

int reference_puyo_chain(char board[PUYO_ROWS][PUYO_COLUMNS]) {
    int steps = 0;
    while (reference_puyo_step(board))
        steps++;
    return steps;
}
