/* Making a failing case as small as it can be. The same case always shrinks the same way. */
#ifndef GRIDFUZZ_SHRINK_H
#define GRIDFUZZ_SHRINK_H

#include "input/domain.h"

typedef bool gf_still_fails(void *context, const gf_case *candidate);

/* Shrinks `c`, inside the domain. Returns false if `seconds` ran out first. */
bool gf_shrink(gf_case *c, const gf_domain *domain, gf_still_fails *still_fails, void *context,
               double seconds);

bool gf_is_simpler(const gf_case *a, const gf_case *b);

#endif
