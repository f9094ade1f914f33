/* Making cases: fresh from a seed, or from others. Every result is inside the domain. */
#ifndef GRIDFUZZ_GENERATE_H
#define GRIDFUZZ_GENERATE_H

#include "input/picks.h"

/* Case number `index` of a seed, in a run of `count` cases. Sizes grow until gf_ramp(count), and
 * the first few from there on are as large as the limits allow. */
void gf_generate(gf_case *c, const gf_domain *domain, uint64_t seed, int64_t index, int64_t count);
int64_t gf_ramp(int64_t count);
enum { GF_LARGEST_CASES = 8, GF_LONG_RUN = 1 << 20 };
/* Late cases are made at a scale of their own, which adds late strategies and coincidences. */
enum { GF_FIRST_LATE_CASE = 400, GF_LATE_SCALE = GF_FULL_SCALE + 1 };
void gf_generate_at(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale);
/* At any scale, as an engine wants it. */
void gf_generate_any(gf_case *c, gf_rng *rng, const gf_domain *domain);

/* A change or a few. */
void gf_vary(gf_case *c, gf_rng *rng, const gf_domain *domain);
/* A change that keeps most of what a case has reached, by this step if it is not 0, and may add to
 * it. */
void gf_take_further(gf_case *c, gf_rng *rng, const gf_domain *domain, int64_t step);

/* As gf_vary, for an engine: it mostly crops a large case first, and now and then starts afresh. */
void gf_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain);
void gf_cross(gf_case *c, const gf_case *other, gf_rng *rng, const gf_domain *domain);

/* Narrows a domain to the cases that engines can afford. */
void gf_narrow_for_engines(gf_domain *domain);

#endif
