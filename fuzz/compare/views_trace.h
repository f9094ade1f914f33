/* The frames of a model's steps. */
#ifndef GRIDFUZZ_VIEWS_TRACE_H
#define GRIDFUZZ_VIEWS_TRACE_H

#include "compare/frames.h"
#include "compare/verdict.h"

/* The steps up to the one that failed, or as many of the last of them as there is room for. */
void gf_trace_views(gf_trace *trace, const gf_test *test, const gf_verdict *verdict);

#endif
