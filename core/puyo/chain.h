/* One board's chain, for every back end. */
#include "columns.h"

#include "falling.h"

GF_INLINE bool play_step(field *f) {
    groups g;
    if (!any(find_hearts(&g, f)))
        return false;
    vanish(f, &g);
    fall(f);
    return true;
}

static bool step(gf_puyo_board *board) {
    field f = load_planes(board->planes);
    bool vanished = play_step(&f);
    store_planes(board->planes, &f);
    return vanished;
}

static int chain(gf_puyo_board *board) {
    field f = load_planes(board->planes);
    if (!play_step(&f)) /* as most boards do, with nothing to write back */
        return 0;
    int steps = 1;
    while (play_step(&f))
        steps++;
    store_planes(board->planes, &f);
    return steps;
}
