/* The ways in which a worker can run a configuration. Code that can share a process runs in one
 * host with the loop, which is many times quicker than a host for each side. */
#ifndef GRIDFUZZ_WORKER_BUILDS_H
#define GRIDFUZZ_WORKER_BUILDS_H

#include "executors/executor_set.h"
#include "modules/local_set.h"

typedef struct {
    const char *name; /* that a campaign counts its cases under */
    const char *host; /* the build of the host that runs the loop, or NULL if the worker does */
    bool compares;    /* the subject's comparisons guide the engine */
    bool is_quick;    /* no case costs a process */
} gf_worker_build;

enum { GF_MOST_WORKER_BUILDS = GF_COUNT(gf_builds) };

/* For a campaign, with the one that finds the most first. Returns how many there are. */
size_t gf_list_worker_builds(gf_worker_build builds[GF_MOST_WORKER_BUILDS],
                             const gf_config *config);

/* For a search that gives each case to every build. */
gf_worker_build gf_whole_worker_build(const gf_config *config);

/* Gives the host its command, and whatever it needs beside the configuration. */
void gf_ready_loop_host(gf_host *host, const gf_config *config, gf_worker_build build);

/* The executor that runs alone what that host knows by this place; see gf_current_input. */
gf_executor *gf_executor_at(const gf_executor_set *set, gf_worker_build build, int place);

/* A fuzz target that runs the configuration by itself, for an engine's merge. */
gf_path gf_lone_target_path(const gf_config *config);

/* In a host or such a target: the set's test, with whatever can share this process loaded into it.
 */
gf_test gf_load_what_can_share(gf_local_set *local, gf_executor_set *set,
                               gf_current_input *current);

#endif
