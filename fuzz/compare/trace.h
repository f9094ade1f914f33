/* A case step by step, as the reference and one subject saw it. */
#ifndef GRIDFUZZ_TRACE_H
#define GRIDFUZZ_TRACE_H

#include "compare/verdict.h"

typedef struct {
    gf_name label;
    gf_name item; /* a step of a model has a frame for each grid, and one with "" for its values */
    gf_text expected, actual;
    bool has_actual; /* a program shows no steps, only its answer */
    bool wrong;
} gf_frame;

/* The first frame is the case's own grid. All zeros is an empty trace. */
typedef struct {
    gf_frame *frames;
    size_t count;
    size_t first_wrong; /* 0 if none is */
    bool of_views;
    gf_text drawing;     /* of the whole case; see case_drawing.h */
    bool hides_rounding; /* numbers within the tolerance stand as the reference's */
} gf_trace;

/* A simulation with a clock is asked again for the earliest times, for a few seconds. */
void gf_make_trace(gf_trace *trace, const gf_test *test, const gf_verdict *verdict);
void gf_trace_free(gf_trace *trace);

/* Calls `visit` with the case at each of the first `most` times before its own. Returns how many
 * times it left out. Without a clock there are none. */
typedef void gf_time_visitor(void *context, const gf_case *earlier, const char *label);
int64_t gf_visit_earlier_times(const gf_domain *domain, const gf_case *c, int64_t most,
                               gf_time_visitor *visit, void *context);
/* "N = 5", for a domain with a clock. */
gf_name gf_time_label(const gf_domain *domain, const gf_case *c);

#endif
