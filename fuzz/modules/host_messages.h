/* A host's requests and replies; see runtime/protocol.h. Both ends come from one build, so plain
 * structs will do. */
#ifndef GRIDFUZZ_HOST_MESSAGES_H
#define GRIDFUZZ_HOST_MESSAGES_H

#include "runtime/protocol.h"

#include <gridfuzz/simulation.h>

/* A host that serves cases has a gf_current_input and a gf_recording. One that runs a worker's loop
 * has that worker's file and its search. */
enum { GF_INPUT_DESCRIPTOR = GF_COVERAGE_DESCRIPTOR, GF_RESULTS_DESCRIPTOR = GF_ANSWER_DESCRIPTOR };

/* The last word of a host's command, unless that is a case's file. */
#define GF_SERVE_SUBJECT "--serve"
#define GF_SERVE_REFERENCE "--serve-reference"
#define GF_SERVE_LOOP "--loop"

typedef enum {
    GF_DO_NOTHING,
    GF_RUN_CASE,
    GF_SEEK_LOST_MEMORY, /* if there is any, the process ends with a report */
    GF_MAKE_LEGAL,
    GF_RUN_LOOP,
    GF_RUN_LOOPS_CASE_AGAIN,
} gf_host_task;

typedef struct {
    gf_rng rng;
    int32_t task, filtering;
    int32_t executor;       /* its id */
    int32_t core;           /* that the next request will come from, or -1 */
    int32_t needs_one_core; /* as the code starts no threads */
    int32_t is_last;        /* for this process: the next request finds one that has run nothing */
} gf_host_request;

/* An outcome's four texts follow. */
typedef struct {
    int32_t died, status; /* as wait() gives it */
    int32_t is_over;      /* the host itself has ended, and must be started again */
    int32_t result;
    uint64_t sizes[4];
} gf_host_reply;

#endif
