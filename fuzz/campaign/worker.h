/* One core's worker: an engine on one target in one build, for one time slice at a time. */
#ifndef GRIDFUZZ_WORKER_H
#define GRIDFUZZ_WORKER_H

#include "campaign/engine.h"
#include "campaign/triage_queue.h"
#include "campaign/worker_shared.h"
#include "store/seeds.h"

/* Something that a worker can be. The counts are of this run. */
typedef struct {
    const gf_config *config;
    gf_seeds *seeds;
    size_t longest_text;
    const gf_engine *engine;
    const char *build;
    size_t rank;    /* the lowest gets the first time slice */
    bool essential; /* even the shortest run gives it a time slice */
    int active;     /* workers that have it now */
    double given;   /* seconds of time slices */
    int false_starts;
    int64_t cases, restarts;
    double cpu_seconds;
    gf_tally *tally; /* the target's, as is: */
    gf_extent *largest;
    gf_answer_spread *answers;
} gf_role;

typedef struct {
    gf_role *role; /* NULL between time slices */
    double slice_left, slice_taken, stalled;
    gf_cpu_watch cpu; /* of a model */
    int64_t slice_cases;

    gf_process process;
    gf_path folder;
    int shared_file, log;
    gf_worker_shared *shared;
    size_t shared_size;
    uint64_t counted, seed;
    int deaths;
    bool sampled; /* it has only a sample of the seeds, so not all that it finds is new */
    gf_hashset collected;
} gf_worker;

typedef struct {
    gf_triage_queue *queue;
    const char *machine;
    gf_rng rng;
} gf_worker_context;

bool gf_worker_begin(gf_worker *worker, gf_role *role, double seconds, gf_worker_context *context,
                     gf_error *error);
/* Collects counts and failures, and restarts an engine that died. False if it cannot start. */
bool gf_worker_poll(gf_worker *worker, double elapsed, gf_worker_context *context, gf_error *error);
/* Offers the engine's finds to the seeds, and queues its deaths. */
bool gf_worker_collect_files(gf_worker *worker, gf_worker_context *context, gf_error *error);
bool gf_worker_end(gf_worker *worker, gf_worker_context *context, gf_error *error);
void gf_worker_close(gf_worker *worker);

#endif
