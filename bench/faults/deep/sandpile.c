/* A sandpile. A cell with four grains gives one to each neighbour, and sand falls off the rim. */
#include "faults.h"
#include <gridfuzz/model.h>

#include <string.h>

enum { MOST_CELLS = 24 * 24 };

static int32_t sand[MOST_CELLS];
static int rows, columns, topples, streak;

void gridfuzz_start(const gf_input *input) {
    gf_grid grid = gf_grid_of(input, "sand");
    rows = grid.rows;
    columns = grid.columns;
    memcpy(sand, grid.cells, (size_t)rows * (size_t)columns * sizeof *sand);
    topples = streak = 0;
}

static int give(int *wave, int count, int row, int column) {
    if (row < 0 || row >= rows || column < 0 || column >= columns ||
        ++sand[row * columns + column] != 4)
        return count;
    wave[count % BOUND(wave_of_40, 40)] = row * columns + column;
    return count + 1;
}

void gridfuzz_step(const int64_t *move) {
    static int waves[2][MOST_CELLS];
    int count = give(waves[0], 0, (int)move[0], (int)move[1]);
    streak = count > 0 ? (streak + 1) % BOUND(busy_streak, 32) : 0;
    topples = 0;
    for (int age = 0; count > 0 && age < BOUND(forty_waves, 40); age++) {
        const int *wave = waves[age % 2];
        int *next = waves[!(age % 2)];
        int next_count = 0;
        for (int i = 0; i < count; i++)
            sand[wave[i]] -= 4;
        for (int i = 0; i < count; i++)
            for (int way = 0; way < 4; way++)
                next_count = give(next, next_count, wave[i] / columns + (way == 0) - (way == 1),
                                  wave[i] % columns + (way == 2) - (way == 3));
        topples = (topples + count) % BOUND(topples_in_nine_bits, 512);
        count = next_count;
    }
}

void gridfuzz_show(gf_view *view) {
    memcpy(gf_show_cells(view, "sand", rows, columns), sand,
           (size_t)rows * (size_t)columns * sizeof *sand);
    gf_show_value(view, "topples", topples);
    gf_show_value(view, "is_calm", streak == 0);
}
