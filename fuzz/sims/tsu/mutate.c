/* Tsu's part of a mutation. A turn depends on its field and its move alone, so a few turns of a
 * long game show what they would in the whole of it, for a fraction of the time. */
#include "tsu.h"

#include "memo.h"

#include <string.h>

enum { CHEAP_MOVES = 2 };

/* A case's text has no marks, so a window reaches back to before the first of them. */
static void keep_window(gf_case *c, size_t first, size_t end) {
    tsu_field start = tsu_field_of(c);
    size_t dropped = 0;
    tsu_resolve(&start);
    for (; dropped < first; dropped++) {
        tsu_field next = start;
        tsu_play(&next, tsu_move_of(c, dropped));
        if (memchr(next.mark, true, sizeof next.mark))
            break;
        start = next;
    }
    gf_set_move_count(c, end);
    if (dropped > 0)
        tsu_start_from(c, &start, dropped);
}

/* The longer a game is, the more seldom it stays whole, so all lengths cost about the same. The
 * change itself is left to the generic mutations. */
bool tsu_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    int count = (int)gf_move_count(c);
    (void)domain;
    if (count > CHEAP_MOVES && !gf_one_in(rng, 2 * count)) {
        int length = gf_between(rng, 0, CHEAP_MOVES);
        int first = gf_between(rng, 0, count - length);
        keep_window(c, (size_t)first, (size_t)first + (size_t)length);
    }
    return false;
}
