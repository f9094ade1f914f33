#include "compare/tolerance.h"

#include <float.h>
#include <math.h>

bool gf_parse_decimal(double *value, gf_span token) {
    GF_AUTO(gf_text) copy = {0};
    gf_text_add(&copy, token.data, token.size);
    if (token.size == 0 || strspn(gf_string(&copy), "0123456789+-.eE") != token.size)
        return false;
    char *end = NULL;
    *value = strtod(copy.data, &end);
    return !*end && fabs(*value) <= DBL_MAX;
}

/* Without its sign and its leading zeros. False if it is no whole number. */
static bool take_digits(gf_span *token, bool *is_negative) {
    *is_negative = token->size > 0 && *token->data == '-';
    gf_span_take(token, *is_negative || (token->size > 0 && *token->data == '+'), 0);
    for (size_t i = 0; i < token->size; i++)
        if (token->data[i] < '0' || token->data[i] > '9')
            return false;
    while (token->size > 1 && *token->data == '0')
        gf_span_take(token, 1, 0);
    return token->size > 0;
}

bool gf_is_near(gf_span expected, gf_span actual, double tolerance) {
    gf_span digits[] = {expected, actual};
    bool is_negative[2];
    if (take_digits(&digits[0], &is_negative[0]) && take_digits(&digits[1], &is_negative[1]))
        return gf_span_equal(digits[0], digits[1]) &&
               (is_negative[0] == is_negative[1] || *digits[0].data == '0');
    double want = 0;
    double got = 0;
    return gf_parse_decimal(&want, expected) && gf_parse_decimal(&got, actual) &&
           gf_is_within(want, got, tolerance);
}

bool gf_is_within(double expected, double actual, double tolerance) {
    double allowed = tolerance * (fabs(expected) > 1 ? fabs(expected) : 1);
    /* In binary, an error of just the tolerance may come out a hair above it. */
    return fabs(expected) <= DBL_MAX && fabs(actual - expected) <= allowed * (1 + 1e-6);
}
