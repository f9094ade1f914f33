/* From a case that looked wrong to a finding: confirm, shrink, group, store. */
#ifndef GRIDFUZZ_TRIAGE_H
#define GRIDFUZZ_TRIAGE_H

#include "store/finding.h"

typedef struct {
    gf_text input;      /* engines' bytes */
    gf_failure failure; /* as it was seen; GF_PASS if the case was merely running at a bad time */
    gf_name subject;    /* "" if it is not known, as when a worker died */
    gf_origin origin;
    uint64_t family;
    int interruptions; /* of its triage */
} gf_seen_failure;

typedef struct {
    gf_name id; /* "" if the suspect is innocent */
    bool is_new;
} gf_triage_result;

bool gf_triage(gf_triage_result *outcome, gf_subject_set *set, const gf_seen_failure *seen,
               const char *dir, double shrink_seconds, gf_error *error);

/* Judges a case and confirms a failure. False only if the set-up is broken. */
bool gf_examine(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_error *error);

/* The names of all subjects that fail on the verdict's case. */
void gf_list_differing(gf_list *names, const gf_subject_set *set, const gf_verdict *verdict);

/* The match with only a finding's subject; for a mismatch, in only the build that showed it. */
gf_test gf_match_of_finding(const gf_subject_set *set, const json_t *finding);

/* Runs a stored finding again, and marks it fixed or not. `*damaged` says whose fault an error is.
 */
bool gf_recheck(gf_subject_set *set, const char *folder, bool *damaged, gf_error *error);

#endif
