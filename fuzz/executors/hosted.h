/* Code that runs in hosts, as an executor: a model's build, or a simulation's own solvers. */
#ifndef GRIDFUZZ_HOSTED_H
#define GRIDFUZZ_HOSTED_H

#include "executors/host.h"
#include "executors/reached_edges.h"
#include "modules/recording.h"

/* What the hosts of one configuration share, as only one of them runs at a time. The caller sets
 * the first two, and everything opens on demand. */
typedef struct {
    const gf_domain *domain;
    gf_model_checks checks;
    gf_current_input *current;
    gf_recording *views;
    int current_file, views_file;
    size_t current_size;
} gf_host_channels;

void gf_host_channels_free(gf_host_channels *channels);

/* One build. A warm host's process runs many cases, and a plain one's runs one. */
typedef struct {
    gf_host_channels *channels;
    gf_host warm, plain;
    void *owner;
    bool needs_one_core;              /* as in gf_host_request */
    uint32_t edges[GF_COVERAGE_SIZE]; /* of its last run */
    gf_reached_edges reached;         /* by any warm one */
} gf_hosted;

/* `host` has the command and the limits, and stays the caller's. */
void gf_hosted_init(gf_hosted *hosted, gf_host_channels *channels, const gf_host *host);
void gf_hosted_free(gf_hosted *hosted);

/* The caller names it, and says what else it can do. */
gf_executor gf_hosted_executor(gf_hosted *hosted, int id);

/* Its `solve`, for a caller that adds to that. */
void gf_solve_in_host(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode);

/* Makes a request of such an executor, and fills the result. Returns what the task did, or false
 * after an ending. */
bool gf_ask_host(gf_executor *executor, gf_result *result, const gf_case *c, gf_run_mode mode,
                 gf_host_request request);

#endif
