/* A frame of a trace as text. A fuzz target draws one too, so this is not in report/. */
#ifndef GRIDFUZZ_DRAWING_H
#define GRIDFUZZ_DRAWING_H

#include "compare/trace.h"

enum { GF_WINDOW_ROWS = 24, GF_WINDOW_COLUMNS = 72 };

/* The part of a large grid that is shown: the one around the first wrong cell. */
typedef struct {
    size_t top, left, columns;
} gf_window;

gf_window gf_window_of(const gf_frame *frame, size_t columns);
/* Replaces `lines` with those in the window, made safe to print. */
void gf_window_lines(gf_list *lines, const gf_text *text, gf_window window);

/* The reference, the subject and a map of the wrong cells, side by side. */
typedef struct {
    const char *reference, *subject, *map;
} gf_headings;

void gf_draw_frame(gf_text *out, const gf_frame *frame, gf_headings headings, bool colour);

#endif
