/* Changing a repeat's list of rounds. Its table is in section_repeat.c. */
#ifndef GRIDFUZZ_ROUNDS_H
#define GRIDFUZZ_ROUNDS_H

#include "input/walk.h"

/* Whether a round would end its list early, by reading as the repeat's "until". */
bool gf_reads_as_the_end(const gf_domain *domain, const gf_section *repeat, const gf_case *round);

/* The first so many. */
void gf_keep_rounds(const gf_instance *instance, size_t count);
void gf_mutate_rounds(const gf_instance *instance, gf_rng *rng);
/* Gives the list a history in which something repeats, or stays away, until near its end. */
void gf_coincide_rounds(const gf_instance *instance, gf_rng *rng);
void gf_cross_rounds(const gf_instance *instance, const gf_case *other, gf_rng *rng);

bool gf_drop_rounds(gf_shrinker *shrinker);
bool gf_drop_pairs_of_moves(gf_shrinker *shrinker);

#endif
