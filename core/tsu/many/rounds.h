/* Resolving the results of one call, SEGMENTS fields to a vector. A back end defines `lanes`,
 * from_left(), from_right(), any() and average() for that, and:
 *
 *   gather(results, k)       plane k of results[s] in each segment s
 *   scatter(results, k, v)   the other way
 *   nonzero_segments(v)      a bit for each
 *
 * Most chains end after one step, so all fields play one, and only then do the rest share vectors.
 */
#include "tsu/step.h"

#define EACH_SEGMENT(s) GF_UNROLL for (int s = 0; (s) < SEGMENTS; (s)++)

/* Plays up to `most` steps, and returns the segments that have more. */
GF_INLINE unsigned play(gf_tsu_result *const *results, lanes rows, bool is_one_step) {
    field f;
    groups g;
    lanes found;
    EACH_PLANE(k) {
        f.plane[k][0] = gather(results, k);
    }
    gf_tsu_chain chains[SEGMENTS];
    EACH_SEGMENT(s) {
        chains[s] = results[s]->chain;
    }
    find_hearts(&g, &f);
    do {
        lanes gone = vanishing(&g, 0);
        EACH_SEGMENT(s) {
            add_step(&chains[s], &f, gone, s);
        }
        clear_and_fall(&f, gone, rows);
        found = find_hearts(&g, &f);
    } while (!is_one_step && any(found));
    EACH_PLANE(k) {
        scatter(results, k, f.plane[k][0]);
    }
    EACH_SEGMENT(s) {
        results[s]->chain = chains[s];
    }
    return nonzero_segments(found);
}

GF_INLINE void pad(gf_tsu_due *list, size_t count) {
    EACH_SEGMENT(s) {
        list->items[count + (size_t)s] = &list->spare;
    }
}

GF_INLINE void resolve_many(gf_tsu_due *list, size_t count) {
    gf_tsu_result **due = list->items;
    lanes rows = garbage_rows(&due[0]->field);
    list->spare = (gf_tsu_result){0};
    pad(list, count);
    if (count > SEGMENTS) {
        size_t kept = 0;
        for (size_t first = 0; first < count; first += SEGMENTS) {
            unsigned going = play(due + first, rows, true);
            EACH_SEGMENT(s) {
                due[kept] = due[first + (size_t)s];
                kept += going >> s & 1;
            }
        }
        pad(list, count = kept);
    }
    for (size_t first = 0; first < count; first += SEGMENTS)
        play(due + first, rows, false);
}
