/* Falling, where a vector holds whole boards, with a lane per column. */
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

/* For one board, plane by plane: a load that is wider than the caller's stores would have to wait
 * for them. */
GF_INLINE field load_planes(const void *planes) {
    field f;
    EACH_PLANE(k) {
        memcpy(f.plane[k], (const char *)planes + k * sizeof(lanes), sizeof(lanes));
    }
    return f;
}

GF_INLINE void store_planes(void *planes, const field *f) {
    EACH_PLANE(k) {
        memcpy((char *)planes + k * sizeof(lanes), f->plane[k], sizeof(lanes));
    }
}
