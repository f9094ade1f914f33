/* The one way in which a search runs a case: make it legal, run and compare, give feedback, audit.
 * `check`, `gen`, a campaign's workers and the fuzz targets all go through it. */
#ifndef GRIDFUZZ_LOOP_H
#define GRIDFUZZ_LOOP_H

#include "compare/answer_spread.h"
#include "compare/audit.h"
#include "compare/variety.h"
#include "input/extent.h"
#include "loop/current_input.h"
#include "loop/source.h"
#include "loop/timing.h"

#include <stdatomic.h>

typedef enum { GF_STARTING, GF_DRAWING, GF_RUNNING, GF_BETWEEN_CASES } gf_phase;

/* What one loop has done. Like the next, it holds no pointer, so that processes can share it. */
typedef struct {
    _Atomic gf_phase phase;
    _Atomic int64_t cases;
    int64_t earlier_cases; /* of its run, before this loop began */
    gf_extent largest;
    gf_tally tally;
    gf_answer_spread answers;
    gf_variety variety;
    int64_t rejected;
    int64_t symmetries[GF_SYMMETRIES]; /* how often each was tried */
    gf_slowest_case slowest;
    gf_known_signals signals;
} gf_loop_counts;

/* What all the loops of one search have seen. */
typedef struct {
    gf_tally situations;
    gf_known_signals signals;
} gf_known;

/* The first five are the caller's to set. Without `counts`, `known` or `current`, it has its own.
 */
typedef struct {
    gf_test test;
    bool audits;
    gf_loop_counts *counts;
    gf_known *known;
    gf_current_input *current;

    /* Of the last case. */
    gf_draw draw;
    gf_failure refusal;
    gf_verdict verdict;
    gf_feedback feedback;
    gf_audit_depth audit;

    bool shares_process, samples_situations, is_warm;
    gf_observer observer;
    gf_timing timing;
} gf_loop;

bool gf_loop_open(gf_loop *loop, gf_error *error);
void gf_loop_free(gf_loop *loop);

typedef enum {
    GF_CASE_PASSES,
    GF_CASE_FAILS,
    GF_CASE_REFUSED,
    GF_NO_MORE_CASES,
    GF_LOOP_BROKEN, /* and the error says why */
} gf_loop_result;

/* Runs the case in `loop->draw`. `source` may be NULL. */
gf_loop_result gf_run_case(gf_loop *loop, gf_source *source, gf_error *error);

/* Runs the source's next legal case. */
gf_loop_result gf_run_next(gf_loop *loop, gf_source *source, gf_error *error);

#endif
