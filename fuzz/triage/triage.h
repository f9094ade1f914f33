/* From a failure that was seen to a finding: confirm, store, shrink, group. */
#ifndef GRIDFUZZ_TRIAGE_H
#define GRIDFUZZ_TRIAGE_H

#include "explain/explanation.h"
#include "input/shrink.h"
#include "triage/pending.h"

typedef struct {
    const char *dir;
    gf_shrink_budget budget;
    /* For a person who waits: the case is shrunk and kept even if its fault is known, and this gets
     * its explanation. May be NULL. */
    gf_explanation *explanation;
} gf_triage_plan;

/* It holds no pointer, so that a child can fill it. */
typedef struct {
    gf_name id; /* "" if the failure is excused, or a case that was only to be tried passes */
    bool is_new;
    bool fully_shrunk;
    gf_name file; /* in the finding's folder, that holds this case; or "" */
} gf_triage_result;

/* Unless it fails, or the run's deadline cuts it off, what was saved of the failure is dropped. */
bool gf_triage(gf_triage_result *result, gf_executor_set *set, gf_pending_failure *seen,
               const gf_triage_plan *plan, gf_error *error);

#endif
