/* What a trace is made of. */
#ifndef GRIDFUZZ_FRAMES_H
#define GRIDFUZZ_FRAMES_H

#include "support/span.h"

enum { GF_MOST_FRAMES = 62, GF_MOST_MARKS = 4 };

typedef struct {
    gf_name label;
    gf_name item; /* a step of a model has a frame for each grid, and some with "" for its values */
    gf_text expected, actual;
    bool has_actual; /* a program shows no steps, only its answer */
    bool wrong, is_of_values;
    bool is_numeric; /* its cells are amounts, which can be drawn as heat */
    int layer_rows;  /* or 0 */
    struct gf_mark {
        int row, column;
    } marks[GF_MOST_MARKS]; /* the cells of the step's move */
    int mark_count;
} gf_frame;

/* The first frame is the case's own grid. All zeros is an empty trace. */
typedef struct {
    gf_frame *frames;
    size_t count;
    size_t first_wrong; /* 0 if none is */
    bool of_views;
    gf_name failing_step; /* its label, in a model */
    gf_text drawing;      /* of the whole case; see case_drawing.h */
    bool hides_rounding;  /* numbers within the tolerance stand as the reference's */
} gf_trace;

/* `actual` is NULL if only the reference has shown it. */
gf_frame *gf_add_frame(gf_trace *trace, gf_span label, gf_span expected, const gf_span *actual,
                       bool wrong);
void gf_trace_free(gf_trace *trace);

#endif
