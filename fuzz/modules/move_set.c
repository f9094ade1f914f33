#include "modules/move_set.h"

#include "compare/move_sets.h"

void gf_add_to_move_set(gf_move_set *set, const int64_t *move) {
    if (set->count == set->room) {
        set->room = 2 * set->room + 64;
        set->values = gf_realloc(set->values, set->room * set->width * sizeof *move);
    }
    int64_t *added = &set->values[set->count++ * set->width];
    for (size_t i = 0; i < set->width; i++)
        added[i] = move[i];
}

static int by_values(const void *a, const void *b, void *width) {
    return gf_compare_moves(a, b, *(size_t *)width);
}

void gf_sort_move_set(gf_move_set *set) {
    size_t width = set->width;
    size_t kept = set->count > 0;
    if (set->count > 1)
        qsort_r(set->values, set->count, width * sizeof *set->values, by_values, &width);
    for (size_t i = 1; i < set->count; i++) {
        const int64_t *move = &set->values[i * width];
        if (gf_compare_moves(move, &set->values[(kept - 1) * width], width) != 0 && kept++ < i)
            memcpy(&set->values[(kept - 1) * width], move, width * sizeof *move);
    }
    set->count = kept;
}
