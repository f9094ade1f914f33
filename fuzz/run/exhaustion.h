/* The cases that a `check` runs in full: all of them, or those of the smallest sizes. */
#ifndef GRIDFUZZ_EXHAUSTION_H
#define GRIDFUZZ_EXHAUSTION_H

#include "input/small_cases.h"
#include "loop/search.h"
#include "run/check_plan.h"

/* What has had its verdict. All zeros is nothing. */
typedef struct {
    bool is_complete;
    bool has_few_values; /* as in gf_small_cases */
    int64_t size,
        cases; /* if it is not complete: every case of up to this size, which are so many */
} gf_exhaustion;

/* In a child, which gets a small part of the plan's time, since a model may have to be asked. */
gf_small_cases *gf_plan_small_cases(const gf_check_plan *plan);
void gf_small_cases_free(gf_small_cases *list);

/* After the search. */
gf_exhaustion gf_exhaustion_of(const gf_small_cases *list, gf_search *search);

#endif
