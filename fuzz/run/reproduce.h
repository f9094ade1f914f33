/* One stored case, tried again. */
#ifndef GRIDFUZZ_REPRODUCE_H
#define GRIDFUZZ_REPRODUCE_H

#include "compare/audit.h"
#include "explain/explanation.h"
#include "run/tested.h"
#include "store/case_file.h"

/* Tests it, and the reference against its pinned answer. If that is what differs, the verdict's
 * subject has the form GF_FORM_PINNED. False only if the configuration is broken. */
bool gf_examine_file(gf_verdict *verdict, gf_executor_set *set, const gf_case_file *file,
                     gf_audit_depth depth, gf_error *error);

typedef struct {
    gf_case_file file;
    gf_executor_set set;
    gf_verdict verdict;
    gf_explanation explanation;
    gf_tested_list tested;
    bool stays_open; /* its finding, though the case has passed */
} gf_reproduction;

/* Opens `path` as gf_case_file_open does, builds `config`, and examines the case: many times, if a
 * pass may be luck. A failure is explained. */
bool gf_reproduce(gf_reproduction *r, gf_config *config, const char *path, const char *dir,
                  gf_error *error);
void gf_reproduction_free(gf_reproduction *r);

/* A file that holds the failing case as clean text, for a debugger; or "". */
gf_path gf_failing_case_file(const gf_reproduction *r, const char *dir);

typedef enum { GF_OUT_OF_TIME, GF_TOO_FLAKY, GF_SHRUNK, GF_ALREADY_SMALLEST } gf_shrink_result;

/* Shrinks a failure, and writes its case to `out`. */
bool gf_shrink_reproduction(gf_shrink_result *result, gf_reproduction *r, const char *out,
                            double seconds, gf_error *error);

#endif
