/* What the processes of one `check` share. A job that tests models has a probe, which shares it
 * too, and follows none of its pointers. */
#ifndef GRIDFUZZ_JOB_H
#define GRIDFUZZ_JOB_H

#include "run/check_plan.h"
#include "run/draw.h"
#include "run/screen.h"
#include "run/tested.h"
#include "triage/pending.h"

#include <stdatomic.h>

enum { GF_MOST_AUDITS_DUE = 512 };

typedef struct gf_jobs gf_jobs;

typedef struct {
    gf_jobs *all;
    gf_process process;

    _Atomic int64_t done, in_hand;
    int64_t taken_until;           /* the cases from the one in hand up to this are this job's */
    _Atomic double began, slowest; /* the current input's start, and the longest that one took */
    _Atomic bool is_drawing;       /* so that the time is the validator's, and no subject's */
    gf_draws draws;
    gf_tally tally;
    gf_extent largest;
    gf_answer_spread answers;
    gf_slowest_case slowest_shipped;
    gf_pending_failure seen; /* without its input, which is in the saved folder */
    _Atomic bool has_failure;
    gf_error error;

    /* What its probe has found. */
    gf_failure screened;
    int screened_build;
    struct {
        int64_t index, attempt;
        gf_audit_depth depth;
    } audits_due[GF_MOST_AUDITS_DUE];
    size_t audit_count;
} gf_job;

struct gf_jobs {
    const gf_check_plan *plan;
    int file;
    _Atomic int64_t next, stop; /* the next case to take, and the first not to */
    size_t learnt_at;           /* in the same memory, after the jobs */
    gf_tally known;
    gf_known_signals known_signals;
    gf_job jobs[];
};

static inline gf_learning gf_learning_of(gf_jobs *all) {
    return (gf_learning){(gf_learnt *)((char *)all + all->learnt_at), &all->stop};
}

/* Makes the next case the one in hand, and takes `batch` more if the job has none left. Returns
 * false when the run is over. */
bool gf_take_case(gf_job *job, gf_jobs *all, int64_t batch);
/* Saves and confirms the failure of the current input. Unless it is excused, the job then has it,
 * and the run stops there. */
bool gf_handle_failure(gf_job *job, gf_verdict *verdict, const gf_executor_set *set);
void gf_lower_atomic(_Atomic int64_t *value, int64_t to);

#endif
