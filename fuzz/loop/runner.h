/* A worker's loop and its source. It runs in the worker or, where the tested code can share a
 * process, in the worker's host. */
#ifndef GRIDFUZZ_RUNNER_H
#define GRIDFUZZ_RUNNER_H

#include "loop/engine_source.h"
#include "loop/worker_block.h"

/* It points into itself, so it must not be moved. */
typedef struct {
    gf_worker_block *block;
    gf_domain domain; /* the test's, narrowed for an engine */
    gf_loop loop;
    gf_seeded_source seeded;
    gf_engine_source engine;
    gf_source *source;
} gf_runner;

/* `file` is the worker's, mapped. */
bool gf_runner_open(gf_runner *runner, const gf_test *test, void *file, gf_search *search);
void gf_runner_free(gf_runner *runner);

/* Runs cases until the worker has something to do. GF_CASE_PASSES means that audits are due, or
 * that its process is to be renewed. The block has any failure or error. */
gf_loop_result gf_run_cases(gf_runner *runner);

/* Runs the current input once more, and counts nothing. */
gf_loop_result gf_run_case_again(gf_runner *runner);

/* By which two processes tell whether the reference has given them one answer. */
uint64_t gf_hash_of_answer(const gf_result *result);

#endif
