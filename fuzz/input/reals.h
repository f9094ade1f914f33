/* A case holds a real as the bits of its magnitude, inverted if it has a sign: -0 is -1. These
 * integers are in the reals' own order, so limits and "simpler" need no second form. */
#ifndef GRIDFUZZ_REALS_H
#define GRIDFUZZ_REALS_H

#include "support/base.h"

static inline int64_t gf_store_real(double real) {
    int64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits < 0 ? ~(bits & INT64_MAX) : bits;
}

static inline double gf_real_of(int64_t stored) {
    int64_t bits = stored < 0 ? ~stored : stored;
    double real = 0;
    memcpy(&real, &bits, sizeof real);
    return stored < 0 ? -real : real;
}

/* The fewest digits that read back the same, with no exponent where people would write none. */
void gf_text_real(gf_text *text, double real);
void gf_text_float(gf_text *text, float real);

/* The real at this share of the way through the ordinary ones within the limits. */
int64_t gf_real_at(int64_t min, int64_t max, double share, int decimals);
/* A zero of either sign, a tiny or huge one, or a limit. It may lie outside the limits. */
int64_t gf_pick_odd_real(gf_rng *rng, int64_t min, int64_t max);

#endif
