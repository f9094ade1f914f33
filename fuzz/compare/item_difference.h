/* Saying how two items of a view differ, in the user's names. */
#ifndef GRIDFUZZ_ITEM_DIFFERENCE_H
#define GRIDFUZZ_ITEM_DIFFERENCE_H

#include "compare/cell_errors.h"
#include "compare/failure.h"

static inline bool gf_have_one_form(const gf_item *a, const gf_item *b) {
    return a && b && a->type == b->type && a->element == b->element && a->rows == b->rows &&
           a->columns == b->columns && strcmp(a->name, b->name) == 0;
}

/* Each takes the reference's name and item first. In the first, an item may be NULL. */
void gf_describe_forms(gf_failure *difference, const char *const names[2],
                       const gf_item *const items[2], const char *site);
void gf_describe_texts(gf_failure *difference, const char *const names[2],
                       const gf_item *const items[2]);
void gf_describe_cells(gf_failure *difference, const char *const names[2],
                       const gf_item *const items[2], const gf_layout *layout,
                       const gf_leeway *leeway);

/* For two that differ, and of which gf_are_mixed holds. */
void gf_describe_mixed(gf_failure *difference, const char *const names[2],
                       const gf_item *const items[2], const gf_leeway *leeway);

#endif
