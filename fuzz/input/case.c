/* Cases as values: copying, cropping and turning them. */
#include "support/base.h"

static void reserve(gf_case *c, int rows, int columns) {
    c->rows = rows;
    c->columns = columns;
    if (!c->cells || gf_area(c) > c->capacity) {
        c->capacity = gf_area(c);
        free(c->cells);
        c->cells = gf_alloc(c->capacity * sizeof *c->cells);
    }
}

void gf_case_reset(gf_case *c, int rows, int columns) {
    reserve(c, rows, columns);
    memset(c->cells, 0, gf_area(c) * sizeof *c->cells);
}

void gf_case_copy(gf_case *to, const gf_case *from) {
    reserve(to, from->rows, from->columns);
    memcpy(to->header, from->header, sizeof to->header);
    memcpy(to->cells, from->cells, gf_area(from) * sizeof *from->cells);
}

/* Takes the grid away from `c`, which keeps its header. */
static gf_case detach(gf_case *c) {
    gf_case old = *c;
    c->cells = NULL;
    c->capacity = 0;
    return old;
}

void gf_case_crop(gf_case *c, int top, int left, int rows, int columns) {
    gf_case old = detach(c);
    gf_case_reset(c, rows, columns);
    int first = (int)gf_max(0, -left);
    int64_t width = gf_min(columns, old.columns - left) - first;
    for (int row = (int)gf_max(0, -top); row < rows && top + row < old.rows && width > 0; row++)
        memcpy(gf_at(c, row, first), gf_at(&old, top + row, left + first),
               (size_t)width * sizeof(gf_cell));
    gf_case_free(&old);
}

void gf_case_mirror(gf_case *c) {
    for (int row = 0; row < c->rows; row++) {
        gf_cell *left = gf_at(c, row, 0);
        for (gf_cell *right = left + c->columns - 1; left < right; left++, right--) {
            gf_cell kept = *left;
            *left = *right;
            *right = kept;
        }
    }
}

void gf_case_transpose(gf_case *c) {
    gf_case old = detach(c);
    reserve(c, old.columns, old.rows);
    for (int y = 0; y < old.rows; y++)
        for (int x = 0; x < old.columns; x++)
            *gf_at(c, x, y) = *gf_at(&old, y, x);
    gf_case_free(&old);
}

void gf_case_free(gf_case *c) {
    free(c->cells);
    *c = (gf_case){0};
}

void gf_text_grid(gf_text *text, const gf_case *c, const char *symbols) {
    char *out = gf_text_extend(text, gf_area(c) + (size_t)c->rows);
    const gf_cell *cell = c->cells;
    for (int rows = c->rows, columns = c->columns; rows > 0; rows--) {
        for (int column = 0; column < columns; column++)
            *out++ = symbols[*cell++];
        *out++ = '\n';
    }
}
