/* One board's chain, for every back end.
 *
 * A plane is one bit of every cell's colour. It fills a vector, with a 16-bit lane per column:
 *
 *     bit 15..12   . . . . . . . .
 *     bit 11       x x x x x x . .    top row
 *       ...
 *     bit 0        x x x x x x . .    floor
 *     lane         0 1 2 3 4 5 6 7
 *
 * The spare bits and lanes stay zero, so shifts meet empty cells at every wall. */
#include "vectors.h"

GF_INLINE lanes from_right(lanes cells) {
    return __builtin_shufflevector(cells, (lanes){0}, 1, 2, 3, 4, 5, 6, 7, 8);
}

GF_INLINE lanes from_left(lanes cells) {
    return __builtin_shufflevector((lanes){0}, cells, 7, 8, 9, 10, 11, 12, 13, 14);
}

/* Two neighbours are linked when they agree in all three planes, which finds the links of all
 * colours at once. A group has four cells or more exactly when it holds a cell with three links,
 * or two linked cells with two links each. Every other cell of such a group is linked to one of
 * those, so one more hop reaches it and no flood fill is needed. */
GF_INLINE bool find_vanishing(lanes *vanishing, const lanes plane[PLANES]) {
    lanes up = plane[0] | plane[1] | plane[2];
    lanes right = up;
    GF_UNROLL
    for (int k = 0; k < PLANES; k++) {
        up &= ~(plane[k] ^ (plane[k] >> 1));
        right &= ~(plane[k] ^ from_right(plane[k]));
    }
    lanes down = up << 1;
    lanes left = from_left(right);

    lanes straight = (up & down) | (left & right);
    lanes bent = (up | down) & (left | right);
    lanes two_links = straight | bent;
    lanes pair_up = two_links & up & (two_links >> 1);
    lanes pair_right = two_links & right & from_right(two_links);
    lanes heart = (straight & bent) | pair_up | pair_right;
    if (!any(heart))
        return false;

    heart |= (pair_up << 1) | from_left(pair_right);
    *vanishing = heart | (up & (heart >> 1)) | (down & (heart << 1)) | (right & from_right(heart)) |
                 (left & from_left(heart));
    return true;
}

/* Closes the lowest gap of every column by one cell. Adding the cells under the gap to themselves
 * moves them up against those above it, and halving the sum moves all of them down:
 *
 *     plane  c b 0 a      resting  0 0 0 a      sum  c b a 0      average  0 c b a */
GF_INLINE lanes drop_one_cell(lanes plane[PLANES], lanes filled) {
    lanes resting = filled & ~(filled + 1);
    GF_UNROLL
    for (int k = 0; k < PLANES; k++)
        plane[k] = average(plane[k], plane[k] & resting);
    return average(filled, resting);
}

/* Few steps need more drops than this. Making them without asking costs less than guessing the
 * branch wrong. */
enum { BLIND_DROPS = 4 };

GF_INLINE bool play_step(lanes plane[PLANES]) {
    lanes vanishing;
    if (!find_vanishing(&vanishing, plane))
        return false;
    lanes filled = (plane[0] | plane[1] | plane[2]) & ~vanishing;
    GF_UNROLL
    for (int k = 0; k < PLANES; k++)
        plane[k] &= ~vanishing;
    do {
        GF_UNROLL
        for (int i = 0; i < BLIND_DROPS; i++)
            filled = drop_one_cell(plane, filled);
    } while (any(filled & (filled + 1)));
    return true;
}

static bool step(gf_puyo_board *board) {
    lanes plane[PLANES];
    memcpy(plane, board, sizeof plane);
    bool vanished = play_step(plane);
    memcpy(board, plane, sizeof plane);
    return vanished;
}

static int chain(gf_puyo_board *board) {
    lanes plane[PLANES];
    memcpy(plane, board, sizeof plane);
    int steps = 0;
    while (play_step(plane))
        steps++;
    memcpy(board, plane, sizeof plane);
    return steps;
}
