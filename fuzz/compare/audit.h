/* A warm run is only a faster plain run, so a case that passes warm is run plainly too: always, or
 * when it shows anything new. */
#ifndef GRIDFUZZ_AUDIT_H
#define GRIDFUZZ_AUDIT_H

#include "compare/verdict.h"
#include "input/situations.h"

typedef enum {
    GF_AUDIT_NOTHING,
    GF_AUDIT_SLOW,    /* only the slow builds that its loop lacks, as each of the others does too */
    GF_AUDIT_SHIPPED, /* the builds without sanitizers, which start many times faster */
    GF_AUDIT_EVERY_BUILD,
} gf_audit_depth;

/* For a verdict that has passed. Returns true if it still does. */
bool gf_audit(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_audit_depth depth);

/* In every build for a run's 1st, 4th, 16th... case, and as it ships for one that shows a new
 * situation or reaches new code. */
gf_audit_depth gf_audit_depth_of(int64_t count, bool is_new);
#endif
