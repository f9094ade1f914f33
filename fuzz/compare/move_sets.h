/* The items of a view that are about moves. Each has a row for a move, in order and as a model has
 * it. In one of names, the row goes on with that. */
#ifndef GRIDFUZZ_MOVE_SETS_H
#define GRIDFUZZ_MOVE_SETS_H

#include "compare/failure.h"
#include "compare/views.h"

enum { GF_NAME_WORDS = 4, GF_LONGEST_MOVE_NAME = GF_NAME_WORDS * sizeof(int64_t) - 1 };

static inline int gf_compare_moves(const int64_t *a, const int64_t *b, size_t width) {
    for (size_t i = 0; i < width; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

static inline const int64_t *gf_row_of(const gf_item *item, int row) {
    return (const int64_t *)(item + 1) + (size_t)row * (size_t)item->columns;
}

/* Its name, if the view has one for it among its items of this type; or else "(VALUES)". */
gf_name gf_name_move(const gf_layout *layout, const int64_t *move, gf_span view, gf_item_type type);
/* Those of a game, as far as either side's views have them. A move that has none gets "". */
gf_list gf_names_of_moves(gf_span expected, gf_span actual);

/* Calls of this kind walk through the rows that only one of two items has. `rows` starts as zeros.
 * Returns the side that has the next, whose row is then before `rows[side]`; or GF_NONE. */
int gf_next_lone_row(int rows[2], const gf_item *const items[2]);

/* For two that differ. `rest` has what follows them in their views. */
void gf_describe_moves(gf_failure *difference, const gf_layout *layout, const char *const names[2],
                       const gf_item *const items[2], const gf_span rest[2]);

#endif
