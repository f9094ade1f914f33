/* One board's chain, for every back end. A plane fills one vector, with a lane per column:
 *
 *     bit 15..12   . . . . . . . .
 *     bit 11       x x x x x x . .    top row
 *       ...
 *     bit 0        x x x x x x . .    floor
 *     lane         0 1 2 3 4 5 6 7
 *
 * The spare bits and lanes stay zero, so shifts meet empty cells at every wall. */
#include "vectors.h"

enum { PARTS = 1 };

GF_INLINE lanes from_right(const lanes *plane, int i) {
    return __builtin_shufflevector(plane[i], (lanes){0}, 1, 2, 3, 4, 5, 6, 7, 8);
}

GF_INLINE lanes from_left(const lanes *plane, int i) {
    return __builtin_shufflevector((lanes){0}, plane[i], 7, 8, 9, 10, 11, 12, 13, 14);
}

#include "rules.h"

/* Moves down all but the resting cells. Adding those to themselves moves them up against the rest,
 * and halving the sum moves all of them down. */
#ifndef LOWER
#define LOWER(plane, resting) average(plane, (plane) & (resting))
#endif

/* Closes the lowest gap of every column by one cell. Adding one clears the cells under the gap:
 *
 *     filled  1 1 0 1      filled + 1  1 1 1 0      resting  0 0 0 1      then  0 1 1 1 */
GF_INLINE lanes drop_one_cell(field *f, lanes filled) {
    lanes resting = filled & ~(filled + 1);
    EACH_PLANE(k) {
        f->plane[k][0] = LOWER(f->plane[k][0], resting);
    }
    return FUSED(OR_ONLY, filled >> 1, filled, filled + 1);
}

/* Few steps need more drops than this. Making them without asking costs less than guessing the
 * branch wrong. */
enum { BLIND_DROPS = 4 };

GF_INLINE void fall(field *f) {
    lanes filled = filled_cells(f, 0);
    do {
        GF_UNROLL
        for (int drop = 0; drop < BLIND_DROPS; drop++)
            filled = drop_one_cell(f, filled);
    } while (any(hanging(filled)));
}

GF_INLINE bool play_step(field *f) {
    groups g;
    if (!any(find_hearts(&g, f)))
        return false;
    vanish(f, &g);
    fall(f);
    return true;
}

/* Plane by plane: a load that is wider than the caller's stores would have to wait for them. */
GF_INLINE field load(const gf_puyo_board *board) {
    field f;
    EACH_PLANE(k) {
        memcpy(f.plane[k], board->planes[k], sizeof(lanes));
    }
    return f;
}

GF_INLINE void store(gf_puyo_board *board, const field *f) {
    EACH_PLANE(k) {
        memcpy(board->planes[k], f->plane[k], sizeof(lanes));
    }
}

static bool step(gf_puyo_board *board) {
    field f = load(board);
    bool vanished = play_step(&f);
    store(board, &f);
    return vanished;
}

static int chain(gf_puyo_board *board) {
    field f = load(board);
    if (!play_step(&f)) /* as most boards do, with nothing to write back */
        return 0;
    int steps = 1;
    while (play_step(&f))
        steps++;
    store(board, &f);
    return steps;
}
