/* Bomberman (BOJ 16918): a timer in every cell, one second at a time. */
#include "reference.h"

#include <stdlib.h>
#include <string.h>

/* A timer holds the seconds until its bomb explodes, or EMPTY. */
enum { EMPTY = -1, FUSE = 3 };

typedef struct {
    int rows, columns;
    size_t cells;
    signed char *timer;
    signed char *before_blast;
} field;

static void empty_cell(field *f, int row, int column) {
    if (row >= 0 && row < f->rows && column >= 0 && column < f->columns)
        f->timer[(size_t)row * f->columns + column] = EMPTY;
}

/* All due bombs go off at once, so they are read from a copy that no blast changes. */
static void explode(field *f) {
    memcpy(f->before_blast, f->timer, f->cells);
    for (int row = 0; row < f->rows; row++) {
        for (int column = 0; column < f->columns; column++) {
            if (f->before_blast[(size_t)row * f->columns + column] != 0)
                continue;
            empty_cell(f, row, column);
            empty_cell(f, row - 1, column);
            empty_cell(f, row + 1, column);
            empty_cell(f, row, column - 1);
            empty_cell(f, row, column + 1);
        }
    }
}

static void play_second(field *f, uint64_t second) {
    for (size_t i = 0; i < f->cells; i++) {
        if (f->timer[i] != EMPTY)
            f->timer[i]--;
        else if (second % 2 == 0)
            f->timer[i] = FUSE;
    }
    explode(f);
}

/* The whole state is the timers and whether the second is even. It is remembered at seconds
 * 1, 2, 4, 8 and so on; when it comes back, whole cycles of that length are skipped. */
static void play(field *f, signed char *remembered, uint64_t seconds) {
    uint64_t remembered_at = 0;
    memcpy(remembered, f->timer, f->cells);
    for (uint64_t second = 1; second <= seconds; second++) {
        play_second(f, second);
        uint64_t cycle = second - remembered_at;
        if (cycle % 2 == 0 && memcmp(remembered, f->timer, f->cells) == 0)
            second += (seconds - second) / cycle * cycle;
        if (second >= 2 * remembered_at) {
            memcpy(remembered, f->timer, f->cells);
            remembered_at = second;
        }
    }
}

bool reference_bomberman(char *grid, int rows, int columns, uint64_t seconds) {
    size_t cells = (size_t)rows * (size_t)columns;
    signed char *memory = malloc(3 * cells);
    if (!memory)
        return false;
    field f = {rows, columns, cells, memory, memory + cells};
    for (size_t i = 0; i < cells; i++)
        f.timer[i] = grid[i] == 'O' ? FUSE : EMPTY;
    play(&f, memory + 2 * cells, seconds);
    for (size_t i = 0; i < cells; i++)
        grid[i] = f.timer[i] == EMPTY ? '.' : 'O';
    free(memory);
    return true;
}
