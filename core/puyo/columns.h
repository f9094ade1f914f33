/* One board, for every back end. A plane fills one vector, with a lane per column:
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
