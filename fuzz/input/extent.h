/* How large a run's cases were. All zeros is of none. */
#ifndef GRIDFUZZ_EXTENT_H
#define GRIDFUZZ_EXTENT_H

#include "input/domain.h"

/* Each is the most of any case. */
typedef struct {
    int64_t rows, columns, cells;
} gf_extent;

static inline gf_extent gf_extent_of(const gf_case *c) {
    return (gf_extent){c->rows, c->columns, (int64_t)gf_area(c)};
}

static inline void gf_extent_add(gf_extent *extent, gf_extent more) {
    *extent = (gf_extent){gf_max(extent->rows, more.rows), gf_max(extent->columns, more.columns),
                          gf_max(extent->cells, more.cells)};
}

#endif
