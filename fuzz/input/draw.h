/* Drawing whole cases from a layout. */
#ifndef GRIDFUZZ_DRAW_H
#define GRIDFUZZ_DRAW_H

#include "input/walk.h"

/* One try. `walk` starts as zeros, and afterwards says why it failed, if it did. */
bool gf_draw_sections(gf_walk *walk, gf_case *c, gf_rng *rng, const gf_domain *domain, int scale);

bool gf_find_safe_case(gf_domain *domain, gf_error *error);
void gf_draw_safe_case(gf_case *c, const gf_domain *domain);

/* Draws many cases, to see whether an expression can divide by zero or overflow. */
bool gf_try_expressions(const gf_domain *domain, gf_error *error);

#endif
