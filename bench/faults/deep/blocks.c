/* Bars of one to three cells fall into a well. Full lines vanish, and a bar that sticks out loses.
 */
#include "faults.h"
#include <gridfuzz/model.h>

#include <string.h>

enum { ROWS = 12, COLUMNS = 5, FULL = (1 << COLUMNS) - 1 };

static unsigned well[ROWS + 1]; /* from the floor up */
static int lines, combo, score, filled;

void gridfuzz_start(const gf_input *input) {
    (void)input;
    memset(well, 0, sizeof well);
    lines = combo = score = filled = 0;
}

static unsigned bar_of(const int64_t *move) {
    return ((1U << move[1]) - 1) << move[0];
}

bool gridfuzz_legal(const int64_t *move) {
    return !well[ROWS] && bar_of(move) <= FULL;
}

void gridfuzz_step(const int64_t *move) {
    int row = ROWS;
    while (row > 0 && !(well[row - 1] & bar_of(move)))
        row--;
    well[row] |= bar_of(move);
    filled += (int)move[1];
    if (well[row] != FULL) {
        combo = 0;
        return;
    }
    memmove(&well[row], &well[row + 1], (size_t)(ROWS - row) * sizeof *well);
    well[ROWS] = 0;
    filled -= COLUMNS;
    combo = (combo + 1) % BOUND(combo_in_three_bits, 8);
    score += combo * (1 + ++lines % BOUND(level_table, 50) / 10);
}

void gridfuzz_show(gf_view *view) {
    char *cells = gf_show_chars(view, "well", ROWS, COLUMNS);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        cells[i] = ".#"[well[ROWS - 1 - i / COLUMNS] >> i % COLUMNS & 1];
    gf_show_value(view, "score", score);
    gf_show_value(view, "combo", combo);
    gf_show_value(view, "filled", filled % BOUND(crowded_well, 48));
}
