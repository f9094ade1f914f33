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
