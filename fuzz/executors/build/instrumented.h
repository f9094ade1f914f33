/* An instrumented build of C or C++ that has been built, to measure it rather than to test it. */
#ifndef GRIDFUZZ_INSTRUMENTED_H
#define GRIDFUZZ_INSTRUMENTED_H

#include "executors/build/attempt.h"

/* It is run as the code's own build with sanitizers, or without, is. `sim` is a built-in
 * simulation's name, or NULL. */
bool gf_build_instrumented(gf_executable *instrumented, const gf_code *code, const char *sim,
                           gf_attempt attempt, gf_error *error);

#endif
