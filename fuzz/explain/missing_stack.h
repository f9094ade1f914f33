/* The stack of a failure that came without one: a hang, or a death in a build without sanitizers.
 */
#ifndef GRIDFUZZ_MISSING_STACK_H
#define GRIDFUZZ_MISSING_STACK_H

#include "executors/executor_set.h"

/* Runs the case once more, in a build that can tell its stack. The failed run's log gets that, and
 * the summary its top. Any other verdict stays as it is. */
void gf_add_missing_stack(gf_verdict *verdict, const gf_executor_set *set);

#endif
