/* Entering a run's counts in the ledger. What is entered is added to what earlier runs left, and
 * situations go by name, so the counts stay true when the code changes. */
#ifndef GRIDFUZZ_COUNTS_H
#define GRIDFUZZ_COUNTS_H

#include "campaign/schedule.h"

/* {feature: {label: cases}}, for the situations that reports show. `earlier` may be NULL. */
json_t *gf_situations_json(const gf_tally *tally, const gf_observer *observer,
                           const json_t *earlier);
/* Counts those reached, and all. */
void gf_count_situations(int *reached, int *all, const json_t *situations);
/* A line per feature: how many values were reached, and which were missed. */
void gf_situation_table(gf_text *out, const json_t *situations);

/* `opening` is the ledger's state as this run found it. */
void gf_enter_role(gf_ledger *ledger, const json_t *opening, const gf_role *role);
/* Returns the target's situations, which the ledger owns. */
const json_t *gf_enter_target(gf_ledger *ledger, const json_t *opening, const gf_setup *setup,
                              const gf_seeds *seeds, const gf_tally *tally);

#endif
