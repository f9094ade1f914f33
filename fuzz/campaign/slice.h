/* One time slice of a role: an engine, and the worker that runs its inputs. */
#ifndef GRIDFUZZ_SLICE_H
#define GRIDFUZZ_SLICE_H

#include "campaign/schedule.h"
#include "pool/pool.h"

/* The caller sets `worker`, and the rest starts as zeros. */
typedef struct {
    gf_worker *worker;
    gf_role *role; /* NULL between time slices */
    double taken;  /* seconds, since its first case began */
    double waited; /* for the engine's first input */
    int64_t cases;
    bool is_ending;

    gf_process engine;
    gf_path folder;
    int log;
    bool sampled; /* the engine has only a sample of the seeds, so not all that it finds is new */
    gf_hashset collected;
} gf_slice;

/* Fails if an engine's program or tool is missing. */
bool gf_can_run(const gf_role *role, gf_error *error);

bool gf_begin_slice(gf_slice *slice, gf_role *role, double seconds, const char *machine,
                    gf_rng *rng, gf_error *error);

/* Counts its cases and its time. False if its engine cannot start, or keeps dying. */
bool gf_tend_slice(gf_slice *slice, double elapsed, gf_error *error);

/* Offers what the engine has found to the seeds. */
bool gf_collect_finds(gf_slice *slice, gf_error *error);

/* Stops the engine. The worker then ends by itself, once its case has a verdict. */
void gf_ask_slice_to_end(gf_slice *slice);

bool gf_end_slice(gf_slice *slice, gf_pool *pool, gf_error *error);

#endif
