/* Whether the cells of two items agree, and how far off those are that do not. */
#ifndef GRIDFUZZ_CELL_ERRORS_H
#define GRIDFUZZ_CELL_ERRORS_H

#include "compare/views.h"

/* What one item is forgiven: its grid's own errors or, if it has none, the run's tolerance. */
typedef struct {
    gf_allowed_error own;
    double tolerance;
} gf_leeway;

gf_leeway gf_leeway_of(const gf_item *item, const gf_layout *layout, double tolerance);

/* With no leeway, even the sign of a zero counts. One NaN is as good as another. */
bool gf_cells_agree(gf_element element, gf_bits expected, gf_bits actual, const gf_leeway *leeway);

/* For two items of one form. The area, if all agree. */
size_t gf_first_wrong_cell_of(const gf_item *expected, const gf_item *actual,
                              const gf_leeway *leeway);

typedef struct {
    size_t count;
    bool has_worst; /* among those that are finite on both sides */
    size_t worst;   /* the index of the one that is the most steps of its type away */
    uint64_t steps;
    double absolute; /* the greatest error of any */
} gf_cell_errors;

gf_cell_errors gf_measure_errors(const gf_item *expected, const gf_item *actual,
                                 const gf_leeway *leeway);

/* What a cell of an output held before its call. */
gf_bits gf_junk_in(const gf_layout *layout, const gf_item *output, size_t index);

#endif
