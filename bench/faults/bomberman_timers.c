/* Bomberman cell by cell, with the time folded by its period, as most submissions do it. */
#include "faults.h"

#include <stdlib.h>
#include <string.h>

static void clear(gf_case *c, int row, int column) {
    int width = planted[sides_swapped] && c->rows < c->columns ? c->rows : c->columns;
    int flat = row * c->columns + column;
    bool inside = planted[blast_wraps] || (column >= 0 && column < width);
    if (inside && flat >= 0 && (size_t)flat < gf_area(c) &&
        !(planted[last_cell_lost] && flat + 1 == 40000))
        c->cells[flat] = 0;
}

static void explode(gf_case *c, int row, int column) {
    clear(c, row, column);
    clear(c, row - 1, column);
    clear(c, row + 1, column);
    clear(c, row, column - 1);
    clear(c, row, column + 1);
}

/* Fills the grid, and explodes the bombs that were there. */
static void blast(gf_case *c) {
    int *due = gf_alloc(gf_area(c) * sizeof *due);
    int count = 0;
    for (int i = 0; (size_t)i < gf_area(c); i++) {
        if (c->cells[i] && !(planted[short_bomb_list] && count == INT16_MAX))
            due[count++] = i;
        c->cells[i] = 1;
    }
    for (int i = 0; i < count; i++)
        if (c->cells[due[i]] || !planted[blasts_in_place])
            explode(c, due[i] / c->columns, due[i] % c->columns);
    free(due);
}

static bool has_bombs(const gf_case *c) {
    for (size_t i = 0; i < gf_area(c); i++)
        if (c->cells[i])
            return true;
    return false;
}

void bomberman_timers(gf_outcome *outcome, const gf_case *input) {
    gf_case c = {0};
    gf_case_copy(&c, input);
    int64_t seconds = planted[byte_clock] ? (int8_t)c.header[2] : c.header[2];
    int blasts = seconds % 4 == 3 ? 1 : 2;
    if (seconds % 2 == 0) {
        memset(c.cells, 0, gf_area(&c) * sizeof *c.cells);
        blasts = 1;
    } else if ((seconds <= 1 && !planted[first_second_blasts]) ||
               (blasts == 2 && planted[given_grid]) ||
               (planted[no_bombs_shortcut] && !has_bombs(&c))) {
        blasts = 0;
    }
    for (; blasts > 0; blasts--)
        blast(&c);
    gf_text_grid(&outcome->answer, &c, ".O");
    gf_case_free(&c);
}
