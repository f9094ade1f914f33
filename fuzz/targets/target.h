/* A fuzz target is an engine's file, and either models.c, or subjects.c with a file that says what
 * is tested. */
#ifndef GRIDFUZZ_TARGET_H
#define GRIDFUZZ_TARGET_H

#include "compare/feedback.h"
#include "input/mutate_bytes.h"

#include "runtime/protocol.h"
#include "targets/shared_memory.h"

/* From own.c or programs.c. The test's domain is the engines'. */
bool gf_target_open(gf_test *test, gf_error *error);
/* From libfuzzer.c or afl.c: GF_FEEDBACK_SIZE counters that the engine treats as coverage. */
void gf_engine_feed(size_t counter, uint8_t value);

/* From subjects.c or models.c. The first is NULL if the engine is to run blind, and the second
 * outside a campaign. */
const gf_domain *gf_target_domain(void);
gf_worker_shared *gf_target_shared(void);

/* From target.c. */
_Noreturn void gf_target_give_up(const char *message);
/* For an input that counts for nothing. An engine gives up if none of its seeds shows anything. */
void gf_feed_no_case(void);
void gf_feed_case(const gf_feedback *feedback);

/* From comparisons.c, for the input that has just run. `log` may be NULL. */
void gf_feed_comparisons(const gf_comparisons *log, const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
