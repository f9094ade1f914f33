/* A case step by step, as the reference and one subject saw it. */
#ifndef GRIDFUZZ_TRACE_H
#define GRIDFUZZ_TRACE_H

#include "compare/frames.h"
#include "compare/verdict.h"

/* A simulation with a clock is asked again for the earliest times, for a few seconds. */
void gf_make_trace(gf_trace *trace, const gf_test *test, const gf_verdict *verdict);

/* Calls `visit` with the case at each of the first `most` times before its own. Returns how many
 * times it left out. Without a clock there are none. */
typedef void gf_time_visitor(void *context, const gf_case *earlier, const char *label);
int64_t gf_visit_earlier_times(const gf_domain *domain, const gf_case *c, int64_t most,
                               gf_time_visitor *visit, void *context);
/* "N = 5", for a domain with a clock. */
gf_name gf_time_label(const gf_domain *domain, const gf_case *c);

#endif
