/* Shrinking a verdict, which needs a meaning for "still fails". */
#ifndef GRIDFUZZ_SAME_FAILURE_H
#define GRIDFUZZ_SAME_FAILURE_H

#include "compare/verdict.h"
#include "input/shrink.h"

/* Shrinks a confirmed verdict's case, keeping its subject and its kind, and a crash's top frames or
 * a property's name. The verdict then speaks of the shrunk case. False if it is not done: time
 * ran out, a signal came, or the failure is flaky. */
bool gf_shrink_verdict(gf_verdict *verdict, const gf_test *test, gf_shrink_budget budget);

#endif
