/* Many boards side by side: one vector holds the same column of one plane of WIDTH boards.
 *
 *     lane           0         1         2      ...
 *     plane[k][x]    board a   board b   board c
 *
 * So the column beside is simply another vector, and no lane looks at another. A vector is made of
 * 128-bit segments, of eight lanes each. A back end defines `lanes`, any(), and:
 *
 *   load_planes(boards, k)     plane k of boards[s] in each segment s
 *   zip_low(a, b), zip_high    in each segment, a's and b's lower (upper) four lanes in turn */
#include "backend.h"

#include <string.h>

enum { WIDTH = sizeof(lanes) / sizeof(uint16_t), SEGMENT = 8, SEGMENTS = WIDTH / SEGMENT };
enum { PARTS = COLUMNS };

GF_INLINE lanes from_right(const lanes *plane, int i) {
    return i + 1 < COLUMNS ? plane[i + 1] : (lanes){0};
}

GF_INLINE lanes from_left(const lanes *plane, int i) {
    return i > 0 ? plane[i - 1] : (lanes){0};
}

#include "puyo/rules.h"

/* Three perfect shuffles transpose eight by eight, as they rotate an index's six bits by three. */
GF_INLINE void transpose(lanes row[SEGMENT]) {
    GF_UNROLL
    for (int round = 0; round < 3; round++) {
        lanes zipped[SEGMENT];
        GF_UNROLL
        for (size_t j = 0; j < SEGMENT / 2; j++) {
            zipped[2 * j] = zip_low(row[j], row[j + SEGMENT / 2]);
            zipped[2 * j + 1] = zip_high(row[j], row[j + SEGMENT / 2]);
        }
        GF_UNROLL
        for (int j = 0; j < SEGMENT; j++)
            row[j] = zipped[j];
    }
}

GF_INLINE void slice(field *f, const gf_puyo_board boards[WIDTH]) {
    EACH_PLANE(k) {
        lanes row[SEGMENT];
        GF_UNROLL
        for (size_t j = 0; j < SEGMENT; j++)
            row[j] = load_planes(boards + j * SEGMENTS, k);
        transpose(row);
        EACH_PART(x) {
            f->plane[k][x] = row[x];
        }
    }
}

/* Which of the boards each lane of a slice holds. */
GF_INLINE lanes sliced_order(void) {
    lanes order = {0};
    for (int lane = 0; lane < WIDTH; lane++)
        order[lane] = (uint16_t)(lane % SEGMENT * SEGMENTS + lane / SEGMENT);
    return order;
}
