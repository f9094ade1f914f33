/* The items of a view that hold a set of moves: a row for each, in order, as a model has them. */
#ifndef GRIDFUZZ_MOVE_SETS_H
#define GRIDFUZZ_MOVE_SETS_H

#include "compare/failure.h"
#include "compare/views.h"

static inline int gf_compare_moves(const int64_t *a, const int64_t *b, size_t width) {
    for (size_t i = 0; i < width; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

/* Its values, as a case's text has them. */
void gf_text_move(gf_text *out, const gf_layout *layout, const int64_t *move);

/* For two that differ: names the first move that only one of them has. */
void gf_describe_move_sets(gf_failure *difference, const gf_layout *layout,
                           const char *const names[2], const gf_item *expected,
                           const gf_item *actual);

#endif
