/* One glue serves both sides. Its buffers have exactly their size, so that ASan sees a stray cell.
 */
#include "heat.h"

#include <gridfuzz/model.h>

#include <stdlib.h>
#include <string.h>

static double *now, *next;
static int rows, columns;
static size_t bytes;

static double *copy_of(const double *cells) {
    double *copy = malloc(bytes);
    if (!copy)
        abort();
    return memcpy(copy, cells, bytes);
}

void gridfuzz_start(const gf_input *input) {
    gf_grid grid = gf_grid_of(input, "heat");
    rows = grid.rows;
    columns = grid.columns;
    bytes = sizeof(double) * rows * columns;
    free(now);
    free(next);
    now = copy_of(grid.reals);
    next = copy_of(grid.reals);
}

void gridfuzz_step(const int64_t *move) {
    (void)move;
    relax(next, now, rows, columns);
    memcpy(now, next, bytes);
}

void gridfuzz_show(gf_view *view) {
    memcpy(gf_show_reals(view, "heat", rows, columns), now, bytes);
}
