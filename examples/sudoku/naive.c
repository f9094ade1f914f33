/* Fills in each cell of a Sudoku that has only one candidate, round by round, until none has. */
#include <gridfuzz/model.h>
#include <string.h>

static char grid[81];

static bool share_a_unit(int a, int b) {
    return a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
}

static bool is_seen_from(int cell, int digit) {
    for (int other = 0; other < 81; other++)
        if (other != cell && grid[other] == digit && share_a_unit(cell, other))
            return true;
    return false;
}

/* A '.' unless there is exactly one. */
static char only_candidate(int cell) {
    char found = '.';
    int count = 0;
    for (char digit = '1'; digit <= '9' && count < 2; digit++) {
        if (!is_seen_from(cell, digit)) {
            found = digit;
            count++;
        }
    }
    return (char)(count == 1 ? found : '.');
}

static bool fill_a_round(void) {
    char next[81];
    for (int cell = 0; cell < 81; cell++)
        next[cell] = (char)(grid[cell] == '.' ? only_candidate(cell) : grid[cell]);
    bool has_changed = memcmp(grid, next, sizeof grid) != 0;
    memcpy(grid, next, sizeof grid);
    return has_changed;
}

void gridfuzz_start(const gf_input *input) {
    gf_grid puzzle = gf_grid_of(input, "puzzle");
    for (int cell = 0; cell < 81; cell++)
        grid[cell] = (char)puzzle.cells[cell];
    for (int cell = 0; cell < 81; cell++) {
        if (grid[cell] != '.' && is_seen_from(cell, grid[cell])) {
            gf_reject("a digit stands twice in a row, a column or a box");
            return;
        }
    }
    while (fill_a_round())
        continue;
}

void gridfuzz_show(gf_view *view) {
    memcpy(gf_show_chars(view, "grid", 9, 9), grid, sizeof grid);
}
