/* The cases around a shrunk one that fails: what in it matters, and what passes beside it. */
#ifndef GRIDFUZZ_NEAR_MISSES_H
#define GRIDFUZZ_NEAR_MISSES_H

#include "compare/verdict.h"

typedef struct {
    gf_case failing, passing; /* their parts are the cases; the verdict's own comes first */
    /* The case's text with '?' over the cells and values that can be anything; empty if none can.
     */
    gf_text masked;
} gf_near_misses;

/* For a wrong answer. It stops after about `seconds`, and what it has not tried then matters. */
void gf_find_near_misses(gf_near_misses *near, const gf_test *test, const gf_verdict *verdict,
                         double seconds);
void gf_near_misses_free(gf_near_misses *near);

#endif
