/* A model probe's requests and replies; see runtime/protocol.h. Both ends come from one build, so
 * plain structs will do. */
#ifndef GRIDFUZZ_MODEL_MESSAGES_H
#define GRIDFUZZ_MODEL_MESSAGES_H

#include "runtime/protocol.h"

#include <gridfuzz/simulation.h>

enum {
    GF_HAND_DESCRIPTOR = GF_COVERAGE_DESCRIPTOR, /* a gf_current_input */
    GF_RESULTS_DESCRIPTOR = GF_ANSWER_DESCRIPTOR /* a gf_recording, or what a check's jobs share */
};

typedef enum {
    GF_DO_NOTHING,
    GF_RUN_MOVES,
    GF_FIND_ILLEGAL, /* stops before the first */
    GF_DROP_ILLEGAL,
    GF_REDRAW_ILLEGAL
} gf_model_task;

typedef struct {
    gf_rng rng;
    int32_t task;
    int32_t is_last; /* for this process: the next request finds one that has run nothing */
} gf_model_request;

typedef struct {
    int32_t died, status; /* as wait() gives it */
    int32_t is_over;      /* the probe itself has ended, and must be started again */
    int32_t result;
} gf_model_reply;

#endif
