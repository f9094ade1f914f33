/* A case told step by step, as the reference and one subject saw it. */
#ifndef GRIDFUZZ_TRACE_H
#define GRIDFUZZ_TRACE_H

#include "compare/answers.h"

enum { GF_MAX_FRAMES = 64, GF_WINDOW_ROWS = 24, GF_WINDOW_COLUMNS = 72 };

typedef struct {
    char label[96];
    gf_text expected, actual;
    bool has_actual; /* a program shows no steps, only its answer */
    bool wrong;
} gf_frame;

/* The first frame is the case's own grid. All zeros is an empty story. */
typedef struct {
    gf_frame frames[GF_MAX_FRAMES];
    int count;
    int first_wrong; /* 0 if none is */
} gf_trace;

/* A simulation with a clock is asked again for each earlier time. */
void gf_make_trace(gf_trace *trace, const gf_test *test, const gf_verdict *verdict);
void gf_trace_free(gf_trace *trace);

/* The part of a large grid that is shown: the one around the first wrong cell. */
typedef struct {
    size_t top, left, columns;
} gf_window;

gf_window gf_window_of(const gf_frame *frame, size_t columns);
/* Replaces `lines` with those in view, made safe to print. */
void gf_window_lines(gf_list *lines, const gf_text *text, gf_window view);

/* The reference, the subject and a map of the wrong cells, side by side. */
void gf_draw_frame(gf_text *out, const gf_frame *frame, const char *subject, bool colour);

#endif
