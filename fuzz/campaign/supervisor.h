/* A campaign on this machine: keeps the cores busy, and the folder true at every moment. */
#ifndef GRIDFUZZ_SUPERVISOR_H
#define GRIDFUZZ_SUPERVISOR_H

#include "campaign/slice.h"
#include "run/tested.h"
#include "run/totals.h"
#include "store/summary.h"
#include "triage/recheck.h"

#include <signal.h>

typedef struct {
    double seconds, planned;
    int64_t cases; /* in this run */
    size_t situations, of_situations;
    size_t corpus, findings;
    const gf_slice *slices;
    int jobs;
    bool ending;
} gf_progress;

typedef struct {
    const gf_config *configs;
    size_t config_count;
    const char *dir, *machine;
    const char *engine; /* NULL for both */
    double seconds;
    int jobs;
    uint64_t seed;

    void (*progress)(const gf_progress *progress);
    gf_case_progress *loading;
    void (*announce)(const char *id, const char *state);
    void (*found)(const gf_finding *finding);
} gf_campaign_plan;

typedef struct {
    int64_t cases; /* in this run */
    double seconds;
    gf_rechecked findings; /* with those that it has found among the open ones */
    gf_tested_list tested;
    gf_summary summary; /* of its own targets: it does not answer for others in the folder */
} gf_campaign_result;

bool gf_run_campaign(gf_campaign_result *result, const gf_campaign_plan *plan, gf_error *error);
gf_totals gf_campaign_totals(const gf_campaign_result *result);
void gf_campaign_result_free(gf_campaign_result *result);

#endif
