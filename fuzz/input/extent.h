/* How large a run's cases were. All zeros is of none. */
#ifndef GRIDFUZZ_EXTENT_H
#define GRIDFUZZ_EXTENT_H

#include "input/domain.h"

/* Each is the most of any case. */
typedef struct {
    int64_t rows, columns, cells;
    int64_t steps; /* that a model took */
    double work;
} gf_extent;

static inline void gf_extent_add(gf_extent *extent, gf_extent more) {
    *extent = (gf_extent){gf_max(extent->rows, more.rows), gf_max(extent->columns, more.columns),
                          gf_max(extent->cells, more.cells), gf_max(extent->steps, more.steps),
                          more.work > extent->work ? more.work : extent->work};
}

/* Its size, times its largest value that is no size, as that may count steps over the whole case.
 */
static inline double gf_work_of(const gf_case *c, const gf_layout *layout) {
    int64_t largest = 1;
    for (int id = 0; id < layout->variable_count; id++) {
        const gf_variable *v = &layout->variables[id];
        if (layout->sections[v->section].parent == 0 && !v->is_size && !v->is_real)
            largest = gf_max(largest, *gf_value_in(c, layout, id));
    }
    return (double)gf_case_size(c) * (double)largest;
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
