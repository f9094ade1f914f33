/* A frame of a trace as text. A fuzz target draws one too, so this is not in report/. */
#ifndef GRIDFUZZ_DRAWING_H
#define GRIDFUZZ_DRAWING_H

#include "compare/frames.h"
#include "compare/table.h"

/* The part of a large grid that is shown: the one around the first wrong cell. */
typedef struct {
    size_t top, left, columns;
    bool by_cell; /* columns are words, and not characters */
} gf_window;

/* `columns` is in characters. A window that goes by cell has GF_TABLE_COLUMNS. */
gf_window gf_window_of(const gf_frame *frame, size_t columns);
/* The same part of another frame of the trace, whose cells may be of the other kind. */
gf_window gf_window_for(const gf_frame *frame, gf_window window);
/* The column of the frame's cells, from 0, at which the window begins. */
size_t gf_first_cell_in(const gf_frame *frame, gf_window window);

/* Where a cell of the frame lies in the window, in the window's own columns. */
struct gf_mark gf_mark_in(const gf_frame *frame, gf_window window, struct gf_mark cell);

/* Replaces `lines` with those in the window, made safe to print. */
void gf_window_lines(gf_list *lines, const gf_text *text, gf_window window);

void gf_draw_frame(gf_text *out, const gf_frame *frame, gf_headings headings, bool colour);

/* The reference's side alone, in the part that is drawn of `like`. */
void gf_draw_one_side(gf_text *out, const gf_frame *frame, const gf_frame *like);

#endif
