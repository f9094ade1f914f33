/* Which stored findings does the code as it is now still have? */
#ifndef GRIDFUZZ_RECHECK_H
#define GRIDFUZZ_RECHECK_H

#include "executors/executor_set.h"
#include "store/finding_folder.h"

/* Findings by id. */
typedef struct {
    gf_list open, newly_fixed;
    gf_list untested; /* open, but outside these limits, or held to another reference */
} gf_rechecked;

typedef struct {
    const char *dir;
    void (*announce)(const char *id, const char *state);
} gf_recheck_plan;

/* Tries every finding of the set's code again, and marks it. Failures that an earlier run left
 * pending are triaged, and damaged findings are set aside. A signal ends the trying, and leaves
 * open what is open. */
bool gf_recheck_all(gf_rechecked *result, gf_executor_set *set, const gf_recheck_plan *plan,
                    gf_error *error);
void gf_rechecked_free(gf_rechecked *result);

/* Whether a finding stays open though its case has passed. */
bool gf_passes_by_luck(const gf_finding *finding, const gf_config *config);

/* How often a finding's case must pass before that is believed. */
int gf_tries_for(const gf_finding *finding, const gf_config *config);

#endif
