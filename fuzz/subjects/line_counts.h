/* How often each line of a user's files has run, and each of its branches. */
#ifndef GRIDFUZZ_LINE_COUNTS_H
#define GRIDFUZZ_LINE_COUNTS_H

#include "support/span.h"

enum { GF_WHOLE_LINE = -1 };

typedef struct {
    size_t file; /* its place in `files` */
    int line, branch;
    uint64_t count;
} gf_line_count;

/* Sorted by file, line and branch. Only lines that hold code are there. */
typedef struct {
    gf_line_count *items;
    size_t count;
} gf_line_counts;

/* Reads what `gcov -t -b -c` prints. Files that `files` lacks are added to it. */
gf_line_counts gf_parse_line_counts(gf_list *files, gf_span text);
/* Each has a list of files of its own. Branches are left out. */
void gf_add_whole_lines(gf_line_counts *to, gf_list *files, const gf_line_counts *from,
                        const gf_list *their_files);
int gf_compare_line_places(const void *a, const void *b);
/* 0 if the place is not there. */
uint64_t gf_count_at(const gf_line_counts *counts, const gf_line_count *place);
void gf_line_counts_free(gf_line_counts *counts);

#endif
