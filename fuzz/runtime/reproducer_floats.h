#include <math.h>
#include <stdint.h>
#include <string.h>

/* Neighbouring floats of `size` bytes have neighbouring ranks. */
static inline int64_t repro_rank(double real, size_t size) {
    float narrow = (float)fabs(real);
    double wide = fabs(real);
    int64_t bits = 0;
    memcpy(&bits, size == sizeof narrow ? (void *)&narrow : (void *)&wide, size);
    return real < 0 ? -bits : bits;
}

/* With no error allowed, the sign of a zero counts. */
static inline int repro_agree(double got, double want, size_t size, double within, double relative,
                              uint64_t ulps) {
    if (!isfinite(got) || !isfinite(want))
        return got == want || (isnan(got) && isnan(want));
    if (within == 0 && relative == 0 && ulps == 0)
        return got == want && !signbit(got) == !signbit(want);
    uint64_t steps = (uint64_t)repro_rank(got, size) - (uint64_t)repro_rank(want, size);
    return fabs(got - want) <= within || fabs(got - want) <= relative * fabs(want) ||
           (got > want ? steps : -steps) <= ulps;
}
