/* Which values of a case have mostly ended in a death. A crash costs a thousand cases' time, so a
 * search that goes on after many mostly keeps away from those. */
#ifndef GRIDFUZZ_DEATH_ODDS_H
#define GRIDFUZZ_DEATH_ODDS_H

#include "input/domain.h"

enum { GF_COUNTED_VALUES = 4096 };

/* It starts as zeros, and outlives the processes that die. */
typedef struct {
    int64_t deaths; /* the worker counts them */
    struct {
        uint32_t runs, survivals;
    } values[GF_COUNTED_VALUES]; /* by a hash of the variable and its value */
} gf_death_odds;

/* Whether to leave this case out. If not, it counts as a death until it has survived. */
bool gf_is_best_avoided(gf_death_odds *odds, const gf_case *c, const gf_domain *domain,
                        gf_rng *rng);
void gf_note_survival(gf_death_odds *odds, const gf_case *c, const gf_domain *domain);

#endif
