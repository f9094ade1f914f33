/* A campaign on this machine: keeps the cores busy, and the folder true at every moment. */
#ifndef GRIDFUZZ_SUPERVISOR_H
#define GRIDFUZZ_SUPERVISOR_H

#include "campaign/worker.h"

#include <signal.h>

typedef struct {
    double seconds, planned;
    int64_t cases; /* in this run */
    int situations, of_situations;
    size_t corpus, findings;
    const gf_worker *workers;
    int jobs;
    bool ending;
} gf_progress;

typedef struct {
    const gf_setup *setups;
    size_t setup_count;
    const char *dir, *machine;
    const char *engine; /* NULL for both */
    double seconds;
    int jobs;
    uint64_t seed;
    const volatile sig_atomic_t *stop;
    void (*progress)(const gf_progress *progress);
    void (*announce)(const char *line);
} gf_campaign_plan;

typedef struct {
    int64_t cases; /* in this run */
    double seconds;
    gf_list newly_fixed;
    gf_list not_run; /* implementations that this CPU cannot run */
} gf_campaign_result;

bool gf_run_campaign(gf_campaign_result *result, const gf_campaign_plan *plan, gf_error *error);

#endif
