/* Neighbours: a case with a few cells changed. Making a small grid afresh costs more than a
 * function of it does, so a long search follows each with a few of these. */
#ifndef GRIDFUZZ_NEIGHBOURS_H
#define GRIDFUZZ_NEIGHBOURS_H

#include "input/domain.h"

enum { GF_NEIGHBOURS = 3 }; /* of each case, one after another */

/* Whether its cases are that small, take no steps, and stay valid whatever their cells are. */
bool gf_has_cheap_neighbours(const gf_domain *domain);

void gf_make_neighbour(gf_case *c, gf_rng *rng, const gf_domain *domain);

#endif
