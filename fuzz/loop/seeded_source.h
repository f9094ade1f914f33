/* The cases of a seed: stored ones, then fresh and small ones, and mutants of all. A case depends
 * only on its number, so it is the same whichever worker takes it. */
#ifndef GRIDFUZZ_SEEDED_SOURCE_H
#define GRIDFUZZ_SEEDED_SOURCE_H

#include "loop/search.h"

/* One worker's part of a search. It starts as zeros, and outlives a process that dies. */
typedef struct {
    _Atomic int64_t number; /* of its case */
    int64_t left;           /* after that one, of the batch that it has taken */
    int64_t attempt;        /* at a legal case of that number */
    bool is_due_again;
    int64_t accepted, refused;
    int generated_refused;
    bool has_generated; /* a case that was accepted */
} gf_seeded_place;

typedef struct {
    gf_source source; /* first, so that it leads back to the rest */
    gf_search *search;
    gf_seeded_place *place;
    const gf_domain *domain;
    bool has_neighbours;
    int64_t last_made;
} gf_seeded_source;

gf_seeded_source gf_seeded_source_of(gf_search *search, gf_seeded_place *place,
                                     const gf_domain *domain);

#endif
