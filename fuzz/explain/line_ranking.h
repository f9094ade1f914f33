/* Ranks a subject's lines by the cases around a failing one. */
#ifndef GRIDFUZZ_LINE_RANKING_H
#define GRIDFUZZ_LINE_RANKING_H

#include "compare/near_misses.h"
#include "executors/mutants.h"

typedef struct {
    uint64_t file_key;
    int line;
    double score;
    gf_mutant best; /* unchanged, if only its coverage makes the line suspect */
    int mended, failing, broken, passing; /* of the cases that this mutant ran */
} gf_ranked_line;

/* The likeliest first. A line that does not stand out is not there. */
typedef struct {
    gf_ranked_line *items;
    size_t count;
} gf_ranked_lines;

/* False if the subject cannot be built for it, or that build does not show the failure. */
bool gf_rank_lines(gf_ranked_lines *lines, const gf_executor_set *set, const gf_near_misses *near,
                   double deadline);
void gf_ranked_lines_free(gf_ranked_lines *lines);

#endif
