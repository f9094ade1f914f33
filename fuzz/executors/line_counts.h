/* How often each line of a user's files has run. */
#ifndef GRIDFUZZ_LINE_COUNTS_H
#define GRIDFUZZ_LINE_COUNTS_H

#include "support/span.h"

typedef struct {
    int line;
    uint64_t count;
} gf_line_count;

typedef struct {
    char *path;
    gf_text source;       /* as it was built */
    gf_line_count *lines; /* in order, and only those that hold code */
    size_t line_count;
} gf_counted_file;

typedef struct {
    gf_counted_file *files;
    size_t count;
} gf_line_counts;

/* Reads what `gcov -t` prints, without the sources. */
gf_line_counts gf_parse_line_counts(gf_span text);
/* Adds to the file of the same path, or makes one. */
void gf_add_line_counts(gf_line_counts *to, const gf_counted_file *from);
size_t gf_lines_reached(const gf_counted_file *file);
void gf_line_counts_free(gf_line_counts *counts);

#endif
