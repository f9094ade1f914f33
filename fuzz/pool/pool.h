/* Runs workers, for `check` and `fuzz` alike. It gathers their counts, puts their failures in one
 * queue, and keeps the case of any that it has to cut off. */
#ifndef GRIDFUZZ_POOL_H
#define GRIDFUZZ_POOL_H

#include "pool/triage_queue.h"
#include "pool/watchdog.h"
#include "pool/worker.h"

/* A worker, as its pool sees it. All zeros is one that is not running. */
typedef struct {
    gf_worker_start start;
    size_t size; /* of its file */
    gf_worker_block *block;
    gf_process process;
    int reports;
    gf_queued_failure unsettled;
    gf_watchdog watchdog;
    gf_phase phase; /* at the last look */
    int64_t counted;
    bool is_waited_out; /* the run's time is over, and this has run since: */
    gf_stopwatch in_overtime;
} gf_worker;

/* The caller sets `dir`, and the rest starts as zeros. */
typedef struct {
    const char *dir;
    gf_worker *workers;
    size_t count;
    gf_triage_queue queue;
    gf_list overdue; /* the pending failures of cases that were cut off, and that seem to hang */
} gf_pool;

void gf_target_open(gf_target *target, const gf_config *config, const gf_search_plan *plan);
void gf_target_free(gf_target *target);

void gf_pool_open(gf_pool *pool, const char *dir, size_t workers);
void gf_pool_free(gf_pool *pool);

bool gf_start_worker(gf_worker *worker, gf_job job, gf_error *error);

static inline bool gf_is_working(const gf_worker *worker) {
    return worker->block != NULL;
}

/* Waits a moment, or until a worker has news, and then takes in that of all. */
bool gf_pool_wait(gf_pool *pool, gf_error *error);

/* Once a run's time is over, a set-up gets this long to end, so that there is a case at all. */
enum { GF_GRACE_OF_A_SETUP = 8 };

/* Whether it has ended, or has run for over `seconds` since this was first asked. */
bool gf_is_out_of_grace(gf_worker *worker, double seconds);

/* Stops it if it is still running. It then keeps whatever has no verdict yet, and gathers the
 * counts. Returns false if the worker had an error. */
bool gf_end_worker(gf_pool *pool, gf_worker *worker, gf_error *error);

#endif
