/* Making a failing case as small as it can be. The same case always shrinks the same way. */
#ifndef GRIDFUZZ_SHRINK_H
#define GRIDFUZZ_SHRINK_H

#include "input/walk.h"
#include "support/hashset.h"

/* It may change a candidate that fails into another that does. */
typedef bool gf_still_fails(void *context, gf_case *candidate);

/* Work is the sizes of the candidates that are run, and GF_WORK_OF_A_RUN for each. Unlike time, it
 * runs out at the same place on every machine. */
typedef struct {
    double seconds;
    int64_t work;
} gf_shrink_budget;

enum { GF_WORK_OF_A_RUN = 4000 };

static inline gf_shrink_budget gf_budget_of(double seconds) {
    return (gf_shrink_budget){seconds, INT64_MAX};
}

/* Shrinks `c`, inside the domain. Returns false if the budget ran out first. */
bool gf_shrink(gf_case *c, const gf_domain *domain, gf_still_fails *still_fails, void *context,
               gf_shrink_budget budget);

bool gf_is_simpler(const gf_case *a, const gf_case *b);

/* A section's moves are for that section in one of its blocks. */
struct gf_shrinker {
    const gf_domain *domain;
    gf_still_fails *still_fails;
    void *context;
    double deadline;
    int64_t work_left;
    bool out_of_time;
    gf_case *best;
    int64_t improvements;
    gf_case draft, fitted;
    gf_hashset tried;

    size_t searched_length; /* of the game that no shorter one was found for */

    int section;
    size_t block;
};

/* Whether the budget allows another run. */
bool gf_may_go_on(gf_shrinker *shrinker);
/* Runs a legal case, which becomes the best if it still fails and is simpler. Returns the former.
 */
bool gf_try_case(gf_shrinker *shrinker, gf_case *c);

/* The section in the best case so far. False if an offer that was taken has done away with it. */
bool gf_best_instance(gf_instance *instance, const gf_shrinker *shrinker);
/* The same in `draft`, which becomes a fresh copy of that case. */
bool gf_draft_instance(gf_instance *instance, gf_shrinker *shrinker);

#endif
