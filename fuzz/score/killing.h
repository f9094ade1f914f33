/* The search for a case that kills each mutant. Workers share the mutants out, and each takes its
 * own samples. */
#ifndef GRIDFUZZ_KILLING_H
#define GRIDFUZZ_KILLING_H

#include "score/plan.h"

bool gf_kill_mutants(gf_scoring *scoring, gf_error *error);

#endif
