/* Which stored findings does the code as it is now still have? */
#ifndef GRIDFUZZ_RECHECK_H
#define GRIDFUZZ_RECHECK_H

#include "store/finding_folder.h"
#include "subjects/subject_set.h"

/* The test with only a finding's subject; for a mismatch, in only the build that showed it. */
gf_test gf_test_of_finding(const gf_subject_set *set, const gf_finding *finding);

/* Runs a finding again, and marks it fixed or not. `*damaged` says whose fault an error is. */
bool gf_recheck(gf_finding *finding, gf_subject_set *set, bool *damaged, gf_error *error);

/* Findings by id. */
typedef struct {
    gf_list open, newly_fixed;
} gf_rechecked;

typedef struct {
    const char *dir;
    const volatile sig_atomic_t *stop;
    void (*announce)(const char *id, const char *news);
} gf_recheck_plan;

/* Rechecks every finding of the set's target. Damaged findings are set aside. */
bool gf_recheck_all(gf_rechecked *result, gf_subject_set *set, const gf_recheck_plan *plan,
                    gf_error *error);
void gf_rechecked_free(gf_rechecked *result);

#endif
