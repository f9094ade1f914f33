/* The search of one `check`: a pool of workers on seeded cases, until one fails or time runs out.
 */
#ifndef GRIDFUZZ_SEEDED_SEARCH_H
#define GRIDFUZZ_SEEDED_SEARCH_H

#include "pool/pool.h"
#include "run/check_plan.h"
#include "run/exhaustion.h"

typedef struct {
    gf_target target;
    gf_pool pool;    /* with the failures in its queue, that of the earliest case first */
    int64_t stored;  /* cases that it started with */
    int64_t planned; /* cases, with those */
    gf_exhaustion exhaustion;
} gf_seeded_search;

/* Every case before the first failure is finished, so that it is the same with any number of jobs,
 * unless time runs out or a signal comes. */
bool gf_run_seeded_search(gf_seeded_search *search, const gf_check_plan *plan, gf_error *error);
void gf_seeded_search_free(gf_seeded_search *search);

#endif
