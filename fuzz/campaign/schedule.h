/* Who works next, and for how long: the roles of a campaign, and their time slices. It is told how
 * much time has passed, and reads no clock. */
#ifndef GRIDFUZZ_SCHEDULE_H
#define GRIDFUZZ_SCHEDULE_H

#include "campaign/engine.h"
#include "pool/job.h"
#include "store/seeds.h"

/* An engine on one target in one build. The counts are of this run. */
typedef struct {
    gf_target *target;
    gf_seeds *seeds;
    size_t longest_text;
    const gf_engine *engine;
    gf_worker_build build;
    size_t rank;    /* the lowest gets the first time slice */
    bool essential; /* even the shortest run gives it a time slice */
    int active;     /* workers that have it now */
    double given;   /* seconds of time slices */
    double waited;  /* for their first cases */
    int engine_deaths;
    bool lacks_tracing; /* its engine has refused to trace comparisons */
    int64_t cases, restarts;
    double cpu_seconds;
} gf_role;

typedef struct {
    gf_role *roles;
    size_t count;
    double slice; /* seconds */
} gf_schedule;

/* Adds a target's role in every build, under the engine of this name or, with NULL, under each that
 * can take its cases. */
bool gf_schedule_add(gf_schedule *schedule, gf_role role, const char *engine, gf_error *error);

/* Fits the time slices to the time. */
void gf_schedule_fit(gf_schedule *schedule, double worker_seconds);

/* The role that is furthest behind. In `overtime`, an essential one that has not run, or NULL. */
gf_role *gf_schedule_next(const gf_schedule *schedule, bool overtime);

/* Whether a role has had its time slice. `taken` counts from its first case, and is 0 until then.
 */
bool gf_slice_is_over(const gf_schedule *schedule, const gf_role *role, double taken,
                      bool overtime);

/* Fails if an engine has had several of the `planned` seconds for this target, and has run next to
 * no case in them. */
bool gf_have_engines_run(const gf_schedule *schedule, const gf_target *target, double planned,
                         gf_error *error);
/* After a case or a set-up has outlasted the run, its target is owed no more time. */
void gf_schedule_give_up(gf_schedule *schedule, const gf_target *target);

#endif
