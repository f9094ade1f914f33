/* A fuzz target is target.c, an engine's file, and a file that says what is tested. */
#ifndef GRIDFUZZ_TARGET_H
#define GRIDFUZZ_TARGET_H

#include "compare/verdict.h"
#include "input/situations.h"

/* From own.c or programs.c. The match's domain is the engines'. */
bool gf_target_open(gf_test *test, gf_error *error);
/* The counters that a user's program left on its last case, if any. */
const uint8_t *gf_target_coverage(size_t *size);

/* From libfuzzer.c or afl.c: counters that the engine treats as coverage. Features come first. */
enum { GF_FEEDBACK_SIZE = GF_MAX_SLOTS + 8192 };
void gf_engine_feed(size_t counter, uint8_t value);

/* From target.c. NULL if the engine is to run blind. */
const gf_domain *gf_target_domain(void);

/* From mutator.c: engines' bytes in, a mutated case's text out. `other` may be NULL. */
const gf_text *gf_mutate_bytes(const gf_domain *domain, uint64_t seed, const uint8_t *data,
                               size_t size, const uint8_t *other, size_t other_size);

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
