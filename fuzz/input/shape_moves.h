#ifndef GRIDFUZZ_SHAPE_MOVES_H
#define GRIDFUZZ_SHAPE_MOVES_H

#include "input/domain.h"

/* Adds their count's line and their list to a shape's layout. */
bool gf_add_shape_moves(gf_domain *domain, const gf_moves *moves, gf_error *error);
/* A simulation in C changes the list, and leaves its count to us. */
void gf_follow_moves(gf_case *c, const gf_domain *domain);

#endif
