/* A case holds a real as the bits of its magnitude, with its sign. These integers are in the reals'
 * own order, so limits and "simpler" need no second form. */
#ifndef GRIDFUZZ_REALS_H
#define GRIDFUZZ_REALS_H

#include "support/base.h"

static inline int64_t gf_store_real(double real) {
    int64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits < 0 ? -(bits & INT64_MAX) : bits;
}

static inline double gf_real_of(int64_t stored) {
    int64_t bits = llabs(stored);
    double real = 0;
    memcpy(&real, &bits, sizeof real);
    return stored < 0 ? -real : real;
}

#endif
