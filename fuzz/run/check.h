/* Seeded property testing, with no engine. */
#ifndef GRIDFUZZ_CHECK_H
#define GRIDFUZZ_CHECK_H

#include "run/check_plan.h"
#include "run/tested.h"
#include "run/totals.h"
#include "store/counts.h"
#include "triage/triage.h"

/* Shares out a run's limits, of which 0 is not given, among its `config_count` configurations. */
void gf_set_check_limits(gf_check_plan *plan, int64_t cases, double seconds,
                         const gf_config *configs, size_t config_count);

typedef enum { GF_RAN_ALL, GF_RAN_OUT_OF_TIME, GF_INTERRUPTED, GF_MET_A_FAILURE } gf_check_end;

typedef struct {
    int64_t cases;   /* up to and including the first that failed */
    int64_t planned; /* or 0, if it went by time alone */
    double seconds;
    gf_check_end end;
    gf_situation_counts situations;
    int64_t failed_at; /* if it met a failure: its case's number, from 1; or 0 for a stored one */
    gf_triage_result failure;
    gf_explanation explanation;
    gf_findings open; /* that one's finding, and those that earlier runs left open */
} gf_check_result;

/* One of each for every configuration of a run. */
typedef struct {
    gf_check_result *items;
    size_t count;
    gf_tested_list tested;
} gf_check_results;

/* Tries the folder's findings again, and then new cases. It stops at the first that fails, and
 * makes a finding of it. */
bool gf_check(gf_check_results *results, const gf_check_plan *plan, gf_error *error);
gf_totals gf_check_totals(const gf_check_results *results);
void gf_check_results_free(gf_check_results *results);

#endif
