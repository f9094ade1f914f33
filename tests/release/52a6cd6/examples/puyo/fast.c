/* Puyo as a function, for `gridfuzz fuzz puyo --link fast.c`. Groups are found by union-find. */
#include <gridfuzz/subject.h>

#include <stdbool.h>

enum { ROWS = 12, COLUMNS = 6, CELLS = ROWS * COLUMNS };

static int parent[CELLS];

static int root(int cell) {
    while (parent[cell] != cell)
        cell = parent[cell] = parent[parent[cell]];
    return cell;
}

static void join(int a, int b) {
    int other = root(b);
    parent[root(a)] = other;
}

static bool vanish(char board[ROWS][COLUMNS]) {
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / COLUMNS;
        int column = cell % COLUMNS;
        parent[cell] = cell;
        if (row > 0 && board[row - 1][column] == board[row][column])
            join(cell, cell - COLUMNS);
        if (column > 0 && board[row][column - 1] == board[row][column])
            join(cell, cell - 1);
    }
    int size[CELLS] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        size[root(cell)]++;
    bool any = false;
    for (int cell = 0; cell < CELLS; cell++) {
        char *puyo = &board[cell / COLUMNS][cell % COLUMNS];
        if (*puyo != '.' && size[root(cell)] >= 4) {
            *puyo = '.';
            any = true;
        }
    }
    return any;
}

static void fall(char board[ROWS][COLUMNS]) {
    for (int column = 0; column < COLUMNS; column++) {
        for (int from = ROWS - 1, to = ROWS - 1; from >= 0; from--) {
            char puyo = board[from][column];
            board[from][column] = '.';
            if (puyo != '.')
                board[to--][column] = puyo;
        }
    }
}

int gridfuzz_puyo(char board[12][6]) {
    int steps = 0;
    for (; vanish(board); steps++)
        fall(board);
    return steps;
}
