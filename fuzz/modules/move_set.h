/* Moves as a model has them, each of `width` values. */
#ifndef GRIDFUZZ_MOVE_SET_H
#define GRIDFUZZ_MOVE_SET_H

#include "support/base.h"

/* The caller sets `width`, and the rest starts as zeros. */
typedef struct {
    int64_t *values;
    size_t width, count, room;
} gf_move_set;

static inline int64_t *gf_move_in(const gf_move_set *set, size_t index) {
    return &set->values[index * set->width];
}

void gf_add_to_move_set(gf_move_set *set, const int64_t *move);
/* Sorts them and drops those that repeat, so that equal sets have equal bytes. */
void gf_sort_move_set(gf_move_set *set);
/* For one that is sorted. */
bool gf_move_set_has(const gf_move_set *set, const int64_t *move);

#endif
