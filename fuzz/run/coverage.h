/* Which of a subject's lines have run. It is measured after a run, on cases that the run kept. */
#ifndef GRIDFUZZ_COVERAGE_H
#define GRIDFUZZ_COVERAGE_H

#include "executors/executor_set.h"
#include "executors/line_counts.h"

typedef struct {
    gf_line_counts lines;
    size_t cases, kept; /* that were measured, of those that there were */
} gf_coverage;

bool gf_add_files_of(gf_list *files, const char *folder, gf_error *error);

/* For C, C++ and Python. It takes a tenth of `run_seconds`, or up to a second, once it has built.
 * If the code cannot be measured, it remarks on that. */
void gf_measure_coverage(gf_coverage *coverage, const gf_executor_set *set, const gf_list *cases,
                         double run_seconds);

#endif
