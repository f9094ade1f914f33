/* Numbers that are near enough. */
#ifndef GRIDFUZZ_TOLERANCE_H
#define GRIDFUZZ_TOLERANCE_H

#include "support/span.h"

/* A whole token as a finite decimal number: no "nan", no "inf" and no hexadecimal. */
bool gf_parse_decimal(double *value, gf_span token);
/* Whether both are numbers, within this absolute error or this error relative to `expected`. */
bool gf_is_near(gf_span expected, gf_span actual, double tolerance);

bool gf_is_within(double expected, double actual, double tolerance);

#endif
