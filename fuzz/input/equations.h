/* Meeting a requirement such as "a+b+c == N" by solving it, where a search would seldom hit. */
#ifndef GRIDFUZZ_EQUATIONS_H
#define GRIDFUZZ_EQUATIONS_H

#include "input/walk.h"

/* Moves these variables, the latest first, until the expression's first unmet equation holds. If
 * it has none, or that fails, it returns false, and may have moved them. */
bool gf_solve_equation(gf_walk *walk, gf_expression expression, gf_names names);
/* The same for one such as "N*M <= 1000", if the walk generates. It ends at the edge of what holds,
 * or anywhere short of that. */
bool gf_solve_inequality(gf_walk *walk, gf_expression expression, gf_names names);

#endif
