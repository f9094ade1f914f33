/* A case for people: its grids with their places marked, and its other sections beside them. */
#ifndef GRIDFUZZ_CASE_DRAWING_H
#define GRIDFUZZ_CASE_DRAWING_H

#include "input/walk.h"

/* Adds nothing where the case's own text says as much: it has no moves, and no grid or is of a
 * shape. `names` are those of its first moves, or "". */
void gf_draw_case(gf_text *out, const gf_domain *domain, const gf_case *c, const gf_list *names);

#endif
