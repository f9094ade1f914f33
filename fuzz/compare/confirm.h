/* Whether a failure is to be believed. */
#ifndef GRIDFUZZ_CONFIRM_H
#define GRIDFUZZ_CONFIRM_H

#include "compare/audit.h"

/* Repeats a failure in plain runs. It stands, or becomes GF_FLAKY, or GF_BROKEN if the program
 * lacks a file. Otherwise it is one of the kinds in remarks.h, and is counted there; the case is
 * then tested again whole, and the verdict is of that. False only if the set-up is broken. */
bool gf_confirm(gf_verdict *verdict, const gf_test *test, gf_error *error);

/* Tests a case, audits a pass and confirms a failure. */
bool gf_examine(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_audit_depth depth,
                gf_error *error);

#endif
