#include "input/cells.h"

static bool keep_codes_in_range(gf_case *c, gf_cell lowest, gf_cell highest) {
    gf_cell changes = 0;
    for (gf_cell *cell = c->cells, *end = cell + gf_area(c); cell < end; cell++) {
        gf_cell kept = *cell < lowest ? lowest : *cell < highest ? *cell : highest;
        changes |= kept ^ *cell;
        *cell = kept;
    }
    return changes == 0;
}

/* Each call has a constant `element`, so that its loop is compiled for that type alone. */
__attribute__((always_inline)) static inline bool keep_as(gf_element element, void *cells,
                                                          size_t area, gf_cell_range range) {
    gf_bits changes = 0;
    range.element = element;
    for (size_t i = 0; i < area; i++) {
        gf_bits cell = gf_load(cells, element, i);
        gf_bits kept = gf_nearest_cell(&range, cell);
        changes |= kept ^ cell;
        gf_store(cells, element, i, kept);
    }
    return changes == 0;
}

bool gf_keep_in_range(gf_case *c, const gf_cell_range *range) {
    switch (range->element) {
    case GF_CODES:
        return keep_codes_in_range(c, (gf_cell)range->lowest, (gf_cell)range->highest);
    case GF_FLOAT32:
        return keep_as(GF_FLOAT32, c->cells, gf_area(c), *range);
    case GF_FLOAT64:
        return keep_as(GF_FLOAT64, c->cells, gf_area(c), *range);
    default:
        return range->highest - range->lowest == gf_all_bits(range->element) ||
               keep_as(range->element, c->cells, gf_area(c), *range);
    }
}

void gf_case_resize(gf_case *c, int layers, int rows, int columns) {
    if (c->layers == 0 || layers == 0) {
        gf_case_crop(c, 0, 0, rows, columns);
        c->layers = layers;
        return;
    }
    gf_case old = *c;
    c->cells = NULL;
    gf_case_reset_as(c, (gf_element)old.element, rows, columns);
    c->layers = layers;
    int each = gf_rows_of_a_layer(c);
    int old_each = gf_rows_of_a_layer(&old);
    for (int layer = 0; layer < gf_min(layers, old.layers); layer++)
        for (int row = 0; row < gf_min(each, old_each); row++)
            memcpy(gf_bytes_at(c, layer * each + row, 0),
                   gf_bytes_at(&old, layer * old_each + row, 0),
                   gf_bytes_of(c, (size_t)gf_min(columns, old.columns)));
    free(old.cells);
}

/* The array is runs of `side` slices, and each run loses the same ones. */
void gf_case_cut(gf_case *c, gf_dimension dimension, int first, int count) {
    int layers = (int)gf_max(1, c->layers);
    int sides[GF_DIMENSIONS] = {layers, c->rows / layers, c->columns};
    size_t slice = gf_bytes_of(c, 1);
    size_t run = slice * (size_t)c->columns;
    for (int outer = GF_ROWS; outer >= (int)dimension; outer--) {
        slice = run;
        run *= (size_t)sides[outer];
    }
    size_t before = slice * (size_t)first;
    size_t after = run - before - slice * (size_t)count;
    char *to = (char *)c->cells;
    for (char *from = to, *end = to + gf_bytes_of(c, gf_area(c)); from < end; from += run) {
        memmove(to, from, before);
        memmove(to + before, from + run - after, after);
        to += before + after;
    }
    sides[dimension] -= count;
    c->layers = c->layers > 0 ? sides[GF_LAYERS] : 0;
    c->rows = sides[GF_LAYERS] * sides[GF_ROWS];
    c->columns = sides[GF_COLUMNS];
}

void gf_case_paste(gf_case *c, const gf_case *patch, int top, int left) {
    int64_t width = gf_min(patch->columns, c->columns - left);
    for (int row = 0; row < patch->rows && top + row < c->rows && width > 0; row++)
        memcpy(gf_bytes_at(c, top + row, left), gf_bytes_at(patch, row, 0),
               gf_bytes_of(c, (size_t)width));
}
