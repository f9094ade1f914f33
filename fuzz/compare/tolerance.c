#include "compare/tolerance.h"

#include <float.h>

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

bool gf_parse_decimal(double *value, gf_span token) {
    GF_AUTO(gf_text) copy = {0};
    gf_text_add(&copy, token.data, token.size);
    if (token.size == 0 || strspn(gf_string(&copy), "0123456789+-.eE") != token.size)
        return false;
    char *end = NULL;
    *value = strtod(copy.data, &end);
    return !*end && magnitude(*value) <= DBL_MAX;
}

bool gf_is_near(gf_span expected, gf_span actual, double tolerance) {
    double want = 0;
    double got = 0;
    return gf_parse_decimal(&want, expected) && gf_parse_decimal(&got, actual) &&
           gf_is_within(want, got, tolerance);
}

bool gf_is_within(double expected, double actual, double tolerance) {
    double allowed = tolerance * (magnitude(expected) > 1 ? magnitude(expected) : 1);
    /* In binary, an error of just the tolerance may come out a hair above it. */
    return magnitude(expected) <= DBL_MAX && magnitude(actual - expected) <= allowed * (1 + 1e-6);
}
