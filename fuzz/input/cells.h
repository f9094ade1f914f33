/* A grid as one typed array, and the values that its cells may have. */
#ifndef GRIDFUZZ_CELLS_H
#define GRIDFUZZ_CELLS_H

#include "input/elements.h"

typedef struct {
    gf_element element;
    uint64_t lowest, highest; /* ranks */
    bool has_subnormals;      /* within those */
    bool has_specials;        /* NaN and the infinities, beside those */
} gf_cell_range;

static inline gf_bits gf_nearest_cell(const gf_cell_range *range, gf_bits cell) {
    gf_element element = range->element;
    gf_bits magnitude = cell & ~gf_top_bit(element);
    gf_bits least_normal = (gf_bits)1 << gf_fraction_bits(element);
    if (gf_is_nan(element, cell))
        cell = range->has_specials ? gf_infinity(element) | least_normal >> 1 : 0;
    if (gf_is_float(element) && magnitude >= gf_infinity(element) && range->has_specials)
        return cell;
    if (gf_is_float(element) && magnitude < least_normal && !range->has_subnormals)
        cell -= magnitude;
    uint64_t rank = gf_rank_of(element, cell);
    return rank < range->lowest    ? gf_bits_at_rank(element, range->lowest)
           : rank > range->highest ? gf_bits_at_rank(element, range->highest)
                                   : cell;
}

/* What shrinking leaves of a cell that does not matter. */
static inline gf_bits gf_simplest_cell(const gf_cell_range *range) {
    return gf_nearest_cell(range, 0);
}

/* The next one up, or after the highest, the lowest. */
static inline gf_bits gf_next_cell(const gf_cell_range *range, gf_bits cell) {
    uint64_t rank = gf_rank_of(range->element, cell);
    if (gf_is_float(range->element) && cell == 0 && rank < range->highest)
        return gf_nearest_cell(range, gf_bits_of_integer(range->element, 1));
    return gf_bits_at_rank(range->element, rank < range->highest ? rank + 1 : range->lowest);
}

/* Returns true if all were within it. */
bool gf_keep_in_range(gf_case *c, const gf_cell_range *range);

static inline gf_bits gf_cell_at(const gf_case *c, size_t index) {
    return gf_load(c->cells, (gf_element)c->element, index);
}

static inline void gf_set_cell(gf_case *c, size_t index, gf_bits cell) {
    gf_store(c->cells, (gf_element)c->element, index, cell);
}

static inline size_t gf_index_of(const gf_case *c, int row, int column) {
    return (size_t)row * (size_t)c->columns + (size_t)column;
}

static inline size_t gf_bytes_of(const gf_case *c, size_t cells) {
    return cells * gf_size_of((gf_element)c->element);
}

static inline char *gf_bytes_at(const gf_case *c, int row, int column) {
    return (char *)c->cells + gf_bytes_of(c, gf_index_of(c, row, column));
}

/* Layers lie one below the other, so `rows` counts those of all. */
static inline int gf_rows_of_a_layer(const gf_case *c) {
    return c->layers > 1 ? c->rows / c->layers : c->rows;
}

/* As gf_case_reset, which gives a grid of codes. Both leave it without layers, as cropping does. */
void gf_case_reset_as(gf_case *c, gf_element element, int rows, int columns);

/* Keeps what it can of each layer, or of the whole if it has none, and adds zeros. */
void gf_case_resize(gf_case *c, int layers, int rows, int columns);

typedef enum { GF_LAYERS, GF_ROWS, GF_COLUMNS, GF_DIMENSIONS } gf_dimension;

/* Takes out some layers, or the same rows or columns of each. */
void gf_case_cut(gf_case *c, gf_dimension dimension, int first, int count);

/* As much of `patch` as there is room for. */
void gf_case_paste(gf_case *c, const gf_case *patch, int top, int left);

#endif
