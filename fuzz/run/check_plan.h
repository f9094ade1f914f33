/* What one `check` of one configuration is to do. */
#ifndef GRIDFUZZ_CHECK_PLAN_H
#define GRIDFUZZ_CHECK_PLAN_H

#include "store/corpus.h"

typedef struct {
    const gf_config *config;
    const char *dir;
    uint64_t seed;
    int64_t cases;
    int64_t affordable_cases; /* those, or as many as its time is likely to allow */
    double seconds;
    bool is_timed;   /* by the user, so that no case may hold it up */
    bool is_counted; /* in cases alone, so that no clock has a say in its result */
    int jobs;
    gf_case_progress *progress;
    void (*announce)(const char *id, const char *state);
} gf_check_plan;

#endif
