/* The processes among which `check` shares its cases. */
#ifndef GRIDFUZZ_CHECK_JOBS_H
#define GRIDFUZZ_CHECK_JOBS_H

#include "input/extent.h"
#include "input/situations.h"
#include "run/check_plan.h"
#include "run/tested.h"
#include "triage/pending.h"

typedef struct {
    int64_t done;
    gf_tally tally;
    gf_extent largest;
    gf_answer_spread answers;
    gf_slowest_case slowest;

    int64_t first_failure;        /* the index of its case */
    gf_pending_failure *failures; /* that one first, then any of other jobs; all saved */
    size_t failure_count;
    gf_list overdue; /* the pending failures of cases that --time cut off, and that seem to hang */
} gf_jobs_result;

/* Every case before the first failure is finished, so that it is the same with any number of jobs,
 * unless time runs out or a signal comes. */
bool gf_run_jobs(gf_jobs_result *result, const gf_check_plan *plan, gf_error *error);
void gf_jobs_result_free(gf_jobs_result *result);

#endif
