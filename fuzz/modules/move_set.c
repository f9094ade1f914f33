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

/* Shell's sort, since qsort costs more than listing the moves does, and under ASan far more. */
static void sort_by_gaps(gf_move_set *set) {
    size_t width = set->width;
    size_t gap = 1;
    while (gap < set->count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (size_t next = gap; next < set->count; next++) {
            for (size_t at = next; at >= gap; at -= gap) {
                int64_t *later = gf_move_in(set, at);
                int64_t *earlier = gf_move_in(set, at - gap);
                if (gf_compare_moves(earlier, later, width) <= 0)
                    break;
                for (size_t i = 0; i < width; i++) {
                    int64_t kept = later[i];
                    later[i] = earlier[i];
                    earlier[i] = kept;
                }
            }
        }
    }
}

void gf_sort_move_set(gf_move_set *set) {
    size_t kept = set->count > 0;
    sort_by_gaps(set);
    for (size_t i = 1; i < set->count; i++)
        if (gf_compare_moves(gf_move_in(set, i), gf_move_in(set, kept - 1), set->width) != 0 &&
            kept++ < i)
            memcpy(gf_move_in(set, kept - 1), gf_move_in(set, i), set->width * sizeof *set->values);
    set->count = kept;
}

bool gf_move_set_has(const gf_move_set *set, const int64_t *move) {
    for (size_t first = 0, end = set->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        int order = gf_compare_moves(gf_move_in(set, middle), move, set->width);
        if (order == 0)
            return true;
        first = order < 0 ? middle + 1 : first;
        end = order < 0 ? end : middle;
    }
    return false;
}
