/* The lines that a failure points at. */
#ifndef GRIDFUZZ_HINTS_H
#define GRIDFUZZ_HINTS_H

#include "executors/executor_set.h"
#include "store/finding.h"

/* Runs the subject on cases near the verdict's, for a few seconds at most. */
void gf_find_hints(gf_hints *hints, const gf_executor_set *set, const gf_verdict *verdict);

#endif
