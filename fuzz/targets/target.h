/* A fuzz target is target.c, an engine's file, and a file that says what is tested. */
#ifndef GRIDFUZZ_TARGET_H
#define GRIDFUZZ_TARGET_H

#include "compare/verdict.h"
#include "input/mutate_bytes.h"
#include "input/situations.h"
#include "subjects/runners/protocol.h"

/* From own.c or programs.c. The test's domain is the engines'. */
bool gf_target_open(gf_test *test, gf_error *error);
/* The counters that a user's program left on its last case, if any. */
const uint8_t *gf_target_coverage(size_t *size);

/* From libfuzzer.c or afl.c: counters that the engine treats as coverage. Situations come first. */
enum { GF_FEEDBACK_SIZE = GF_MAX_SLOTS + GF_COVERAGE_SIZE };
void gf_engine_feed(size_t counter, uint8_t value);

/* From target.c. NULL if the engine is to run blind. */
const gf_domain *gf_target_domain(void);

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
