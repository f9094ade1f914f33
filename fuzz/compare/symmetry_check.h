/* Whether turning a case's grids does the same to the grids that a model shows. */
#ifndef GRIDFUZZ_SYMMETRY_CHECK_H
#define GRIDFUZZ_SYMMETRY_CHECK_H

#include "compare/executor.h"
#include "compare/view_comparison.h"
#include "input/symmetries.h"

/* The property's name, such as "mirror symmetry". */
gf_name gf_symmetry_property(gf_symmetry how);
/* Whether a failure is of one. Its verdict then has the case's views as expected, and as actual
 * those of the turned case, turned back. */
bool gf_is_of_symmetry(const gf_failure *failure);
#define GF_AS_GIVEN "as given"
#define GF_TURNED_BACK "turned and back"

/* Gives `copy` the grids alone of these views, turned unless `how` is GF_SYMMETRIES. */
void gf_copy_grids(gf_result *copy, gf_span views, gf_symmetry how);
/* For two such copies. */
bool gf_breaks_symmetry(gf_failure *failure, gf_view_comparison comparison, gf_symmetry how,
                        const gf_result *given, gf_result *turned);

#endif
