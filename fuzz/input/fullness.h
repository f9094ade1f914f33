/* Going from empty cases to full ones and back, for rules that refuse nearly every random case. */
#ifndef GRIDFUZZ_FULLNESS_H
#define GRIDFUZZ_FULLNESS_H

#include "input/domain.h"

/* Its rounds, and the cells that differ from their grid's most common one. */
int64_t gf_fullness_of(const gf_case *c);

/* Each leaves the case to be fitted. The first clears about half of its cells, or of its rounds. */
void gf_thin_out(gf_case *c, gf_rng *rng, const gf_domain *domain);
/* A cell or two more, or an empty row or column. False if it has no grid. */
bool gf_fill_a_little(gf_case *c, gf_rng *rng, const gf_domain *domain);

#endif
