/* Text whose cells are numbers of any width, drawn in aligned columns. */
#ifndef GRIDFUZZ_TABLE_H
#define GRIDFUZZ_TABLE_H

#include "support/span.h"

enum { GF_WINDOW_ROWS = 24, GF_WINDOW_COLUMNS = 72, GF_TABLE_COLUMNS = 36, GF_WIDEST_CELL = 32 };

/* The reference, the subject and a map of the wrong cells, side by side. */
typedef struct {
    const char *reference, *subject, *map;
} gf_headings;

/* False if the text may be rows of one-character cells, as "110" over "101" may. */
bool gf_holds_numbers(gf_span text);
/* The size of the longest word. */
size_t gf_widest_cell(gf_span text);
/* The place of the first word that differs between two lines, or SIZE_MAX. */
size_t gf_first_wrong_cell(gf_span a, gf_span b);
size_t gf_count_cells(gf_span line);

typedef struct {
    size_t first, count;
} gf_columns;

/* Draws the reference's lines and the subject's, one under the other if they are wide. Returns the
 * columns that had room, which include the first wrong cell's. */
gf_columns gf_draw_table(gf_text *out, const gf_list lines[2], gf_headings headings, bool colour);

/* Takes up to `most_lines` lines with equally many words off the front of `rest`, and draws them
 * indented. Returns how many: none, unless they are numbers that need aligning. */
size_t gf_draw_rows(gf_text *out, gf_span *rest, size_t most_lines);

#endif
