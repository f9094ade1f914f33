#include "input/reals.h"

#include <float.h>
#include <math.h>

static bool add_if_exact(gf_text *text, double real, bool is_float, bool has_exponent,
                         int precision) {
    char digits[64];
    gf_format(digits, sizeof digits, has_exponent ? "%.*g" : "%.*f", precision, real);
    bool is_exact = (is_float ? strtof(digits, NULL) : strtod(digits, NULL)) == real;
    gf_text_puts(text, is_exact ? digits : "");
    return is_exact;
}

static void text_shortest(gf_text *text, double real, bool is_float) {
    if (isnan(real)) {
        gf_text_puts(text, "nan");
        return;
    }
    for (int decimals = 5; fabs(real) < 1e-4 && fabs(real) > 1e-17 && decimals <= 17; decimals++)
        if (add_if_exact(text, real, is_float, false, decimals))
            return;
    int digits = !is_float ? DBL_DIG : fabs(real) >= 1e6 && fabs(real) < 1e9 ? 9 : FLT_DIG;
    while (!add_if_exact(text, real, is_float, true, digits))
        digits++;
}

void gf_text_real(gf_text *text, double real) {
    text_shortest(text, real, false);
}

void gf_text_float(gf_text *text, float real) {
    text_shortest(text, real, true);
}

int64_t gf_real_at(int64_t min, int64_t max, double share, int decimals) {
    const double vast = 1e15;
    const double ordinary = 100;
    double low = gf_real_of(min);
    double high = gf_real_of(max);
    if (low < ordinary && high > -ordinary) {
        low = low < -vast ? -ordinary : low;
        high = high > vast ? ordinary : high;
    }
    double real = low * (1 - share) + high * share;
    double unit = 1;
    while (decimals-- > 0)
        unit *= 10;
    /* Whole numbers below 2^53 are exact, so this is the double that the decimals would read as. */
    double rounded = fabs(real * unit) < vast
                         ? (double)(int64_t)(real * unit + (real < 0 ? -0.5 : 0.5)) / unit
                         : real;
    return gf_store_real(rounded >= low && rounded <= high ? rounded : real);
}

int64_t gf_pick_odd_real(gf_rng *rng, int64_t min, int64_t max) {
    static const double odd[] = {0,       0,       1,      DBL_TRUE_MIN,    DBL_MIN, DBL_EPSILON,
                                 FLT_MIN, FLT_MAX, 0x1p53, 1 + DBL_EPSILON, DBL_MAX};
    int roll = gf_below(rng, 4);
    if (roll == 0)
        return gf_one_in(rng, 2) ? min : max;
    if (roll == 1) /* every exponent is as likely as another */
        return (int64_t)((uint64_t)min + gf_random(rng) % ((uint64_t)max - (uint64_t)min + 1));
    double real = odd[gf_below(rng, GF_COUNT(odd))];
    return gf_store_real(gf_one_in(rng, 2) ? real : -real);
}
