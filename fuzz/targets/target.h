/* A fuzz target is an engine's file, and one of two entry points. bridge.c hands each input to a
 * campaign's worker. lone.c runs it, with a third file that says what is tested. */
#ifndef GRIDFUZZ_TARGET_H
#define GRIDFUZZ_TARGET_H

#include "input/mutate_bytes.h"
#include "loop/engine_link.h"
#include "modules/local_set.h"

/* From own.c, configured.c or standalone.c. It uses `local` for code that shares this process. */
bool gf_target_open(gf_test *test, gf_local_set *local, gf_error *error);

/* From libfuzzer.c or afl.c: GF_FEEDBACK_SIZE counters that the engine treats as coverage. */
void gf_engine_feed(size_t counter, uint8_t value);

/* From the entry point. The first is NULL if the engine is to run blind, and the second outside a
 * campaign. */
const gf_domain *gf_target_domain(void);
gf_engine_link *gf_target_link(void);

/* From target.c. */
_Noreturn void gf_target_give_up(const char *message);
void gf_feed_case(const gf_feedback *feedback);

/* From comparisons.c, for the input that has just run. */
void gf_feed_comparisons(const gf_comparisons *log, const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
