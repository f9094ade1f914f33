/* What resolving many fields needs of a back end whose vectors hold one. */
#include "puyo/columns.h"

enum { SEGMENTS = 1 };

GF_INLINE lanes gather(gf_tsu_result *const *results, int k) {
    lanes plane;
    memcpy(&plane, results[0]->field.planes[k], sizeof plane);
    return plane;
}

GF_INLINE void scatter(gf_tsu_result *const *results, int k, lanes plane) {
    memcpy(results[0]->field.planes[k], &plane, sizeof plane);
}

GF_INLINE unsigned nonzero_segments(lanes v) {
    return any(v);
}

#include "rounds.h"
