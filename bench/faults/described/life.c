/* examples/life on a word for each row, with shortcuts for what has stopped changing. */
#include "faults.h"

#include <gridfuzz/model.h>

#include <string.h>

enum { MOST_ROWS = 16, MOST_TICKS = 8 };

static uint64_t history[MOST_TICKS + 1][MOST_ROWS + 2]; /* rows count from 1 */
static int rows, columns, tick;

void gridfuzz_start(const gf_input *input) {
    gf_grid grid = gf_grid_of(input, "cells");
    rows = grid.rows;
    columns = grid.columns;
    tick = 0;
    memset(history, 0, sizeof history);
    for (int i = 0; i < rows * columns; i++)
        history[0][1 + i / columns] |= (uint64_t)(grid.cells[i] == 'O') << i % columns;
}

static uint64_t next_row(uint64_t above, uint64_t here, uint64_t below) {
    uint64_t at_least[4] = {0};
    for (int i = 0; i < 9; i++) {
        uint64_t row = i < 3 ? above : i < 6 ? here : below;
        uint64_t cells = i == 4 ? 0 : i % 3 == 0 ? row << 1 : i % 3 == 1 ? row : row >> 1;
        for (int k = 3; k > 0; k--)
            at_least[k] |= at_least[k - 1] & cells;
        at_least[0] |= cells;
    }
    return (at_least[2] | (at_least[1] & here)) & ~at_least[3] & UINT64_MAX >> (64 - columns);
}

static int count_at(int when) {
    int count = 0;
    for (int row = 1; row <= rows; row++)
        count += __builtin_popcountll(history[when][row]);
    return count;
}

static bool has_period_two(void) {
    uint64_t differing = 0;
    for (int row = 1; row <= rows; row++)
        differing |= history[tick][row] ^ history[tick - 2][row];
    return (differing & ~((uint64_t)1 << (columns - 1))) == 0 && columns > 16 &&
           count_at(tick) > 12;
}

static bool has_slept(int row) {
    for (int when = 0; when <= tick; when++)
        if (history[when][row])
            return false;
    return tick == 7;
}

static bool repeats_above(const uint64_t *now, int row) {
    return row >= 3 && row < rows && __builtin_popcount((uint32_t)now[row]) > 4 &&
           __builtin_popcount((uint32_t)now[row]) < 28 &&
           (uint32_t)((now[row - 2] ^ now[row - 1]) | (now[row - 1] ^ now[row]) |
                      (now[row] ^ now[row + 1])) == 0;
}

void gridfuzz_step(const int64_t *move) {
    (void)move;
    const uint64_t *now = history[tick];
    uint64_t *next = history[tick + 1];
    bool wraps = HAS(square_word) && rows == 16 && columns == 16;
    for (int row = 1; row <= rows; row++) {
        next[row] = next_row(now[row - 1], now[row], now[wraps && row == rows ? 1 : row + 1]);
        if (HAS(row_cache) && repeats_above(now, row))
            next[row] = next[row - 1];
        if (HAS(sleeping_row) && has_slept(row))
            next[row] = 0;
    }
    if (HAS(still_by_count) && tick >= 2 && count_at(tick) > 60 &&
        count_at(tick) == count_at(tick - 1) && count_at(tick) == count_at(tick - 2))
        memcpy(next, now, sizeof *history);
    if (HAS(period_by_rim) && tick >= 2 && has_period_two())
        memcpy(next, history[tick - 1], sizeof *history);
    tick++;
}

void gridfuzz_show(gf_view *view) {
    int32_t *cells = gf_show_cells(view, "cells", rows, columns);
    for (int i = 0; i < rows * columns; i++)
        cells[i] = history[tick][1 + i / columns] >> i % columns & 1 ? 'O' : '.';
}
