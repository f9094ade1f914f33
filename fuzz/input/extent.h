/* How large a run's cases were. All zeros is of none. */
#ifndef GRIDFUZZ_EXTENT_H
#define GRIDFUZZ_EXTENT_H

#include "input/domain.h"

/* Each is the most of any case. */
typedef struct {
    int64_t rows, columns, cells;
    int64_t steps; /* that a model took */
} gf_extent;

static inline void gf_extent_add(gf_extent *extent, gf_extent more) {
    *extent = (gf_extent){gf_max(extent->rows, more.rows), gf_max(extent->columns, more.columns),
                          gf_max(extent->cells, more.cells), gf_max(extent->steps, more.steps)};
}

/* Rounds count as cells. */
static inline gf_extent gf_extent_of(const gf_case *c) {
    gf_extent extent = {.rows = c->rows, .columns = c->columns};
    for (size_t i = 0; i < c->part_count; i++)
        gf_extent_add(&extent, gf_extent_of(&c->parts[i]));
    extent.cells = gf_case_size(c);
    return extent;
}

#endif
