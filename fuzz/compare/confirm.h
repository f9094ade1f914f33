/* Whether a failure is to be believed. */
#ifndef GRIDFUZZ_CONFIRM_H
#define GRIDFUZZ_CONFIRM_H

#include "compare/verdict.h"

/* Repeats a failed verdict in plain runs. It stands, or becomes GF_FLAKY; or GF_PASS, if it was a
 * time-out or a kill that does not repeat, or the doing of a warm process. */
void gf_confirm(gf_verdict *verdict, const gf_test *test);

/* Tests a case and confirms a failure. False only if the set-up is broken. */
bool gf_examine(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_error *error);

#endif
