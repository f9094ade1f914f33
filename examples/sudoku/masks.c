/* The same with a mask of the digits of each row, column and box. A digit is taken out of the
 * candidates by toggling its bit, which is right only for a valid puzzle. */
#include <gridfuzz/model.h>
#include <string.h>

static char grid[81];
static unsigned rows[9], columns[9], boxes[9];

static int box_of(int cell) {
    return cell / 27 * 3 + cell % 9 / 3;
}

static unsigned candidates(int cell) {
    return rows[cell / 9] & columns[cell % 9] & boxes[box_of(cell)];
}

static bool fill_a_round(void) {
    unsigned singles[81];
    bool has_changed = false;
    for (int cell = 0; cell < 81; cell++) {
        unsigned open = grid[cell] == '.' ? candidates(cell) : 0;
        singles[cell] = open & (open - 1) ? 0 : open;
    }
    for (int cell = 0; cell < 81; cell++) {
        if (singles[cell] == 0)
            continue;
        grid[cell] = (char)('1' + __builtin_ctz(singles[cell]));
        rows[cell / 9] &= ~singles[cell];
        columns[cell % 9] &= ~singles[cell];
        boxes[box_of(cell)] &= ~singles[cell];
        has_changed = true;
    }
    return has_changed;
}

void gridfuzz_start(const gf_input *input) {
    gf_grid puzzle = gf_grid_of(input, "puzzle");
    for (int unit = 0; unit < 9; unit++)
        rows[unit] = columns[unit] = boxes[unit] = 0x1FF;
    for (int cell = 0; cell < 81; cell++) {
        grid[cell] = (char)puzzle.cells[cell];
        unsigned bit = grid[cell] == '.' ? 0 : 1U << (grid[cell] - '1');
        rows[cell / 9] ^= bit;
        columns[cell % 9] ^= bit;
        boxes[box_of(cell)] ^= bit;
    }
    while (fill_a_round())
        continue;
}

void gridfuzz_show(gf_view *view) {
    memcpy(gf_show_chars(view, "grid", 9, 9), grid, sizeof grid);
}
