/* Whether a failure is to be believed. */
#ifndef GRIDFUZZ_CONFIRM_H
#define GRIDFUZZ_CONFIRM_H

#include "compare/audit.h"

/* Repeats a failure in plain runs. It stands, or becomes GF_FLAKY, or GF_BROKEN if the program
 * lacks a file. Otherwise it is one of the kinds in remarks.h, and is counted there; the case is
 * then tested again whole, and the verdict is of that. False only if the configuration is broken.
 */
bool gf_confirm(gf_verdict *verdict, const gf_test *test, gf_error *error);

/* Tests a case, audits a pass and confirms a failure. */
bool gf_examine(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_audit_depth depth,
                gf_error *error);

/* Whether a case that once took so much CPU time passes in far less. Load cannot explain that. */
bool gf_was_stuck(double cpu_seconds, const gf_test *test, const gf_case *c);
/* For a model's failure that a new process does not show. */
void gf_blame_earlier_cases(gf_failure *failure);

#endif
