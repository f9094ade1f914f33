/* From a case that looked wrong to a finding: confirm, shrink, group, store. */
#ifndef GRIDFUZZ_TRIAGE_H
#define GRIDFUZZ_TRIAGE_H

#include "testing/record.h"

typedef struct {
    gf_text input;      /* engines' bytes */
    gf_failure failure; /* as it was seen; GF_PASS if the case was merely running at a bad time */
    gf_name subject;    /* "" if it is not known, as when a worker died */
    gf_origin origin;
    uint64_t family;
    int interruptions; /* of its triage */
} gf_seen_failure;

typedef struct {
    gf_name id; /* "" if the case passes after all */
    bool is_new;
} gf_triage_result;

bool gf_triage(gf_triage_result *outcome, gf_subject_set *set, const gf_seen_failure *seen,
               const char *dir, double shrink_seconds, gf_error *error);

#endif
