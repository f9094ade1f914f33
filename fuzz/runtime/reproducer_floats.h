#include <math.h>
#include <stdint.h>
#include <string.h>

/* Neighbouring floats of `size` bytes have neighbouring ranks. */
static inline int64_t repro_rank(double number, size_t size) {
    float narrow = (float)fabs(number);
    double wide = fabs(number);
    int64_t bits = 0;
    memcpy(&bits, size == sizeof narrow ? (void *)&narrow : (void *)&wide, size);
    return number < 0 ? -bits : bits;
}

/* It goes by bits, as -ffast-math would assume NaN away. With no error allowed, the sign of a zero
 * counts. */
static inline int repro_agree(double got, double want, size_t size, double within, double relative,
                              uint64_t ulps) {
    const uint64_t infinity = 0xFFEULL << 52; /* without its sign */
    volatile union {
        double number;
        uint64_t bits;
    } a = {got}, b = {want};
    if (a.bits == b.bits || (a.bits << 1 > infinity && b.bits << 1 > infinity))
        return 1;
    if (a.bits << 1 >= infinity || b.bits << 1 >= infinity ||
        (within == 0 && relative == 0 && ulps == 0))
        return 0;
    uint64_t steps = (uint64_t)repro_rank(got, size) - (uint64_t)repro_rank(want, size);
    return fabs(got - want) <= within || fabs(got - want) <= relative * fabs(want) ||
           (got > want ? steps : -steps) <= ulps;
}
