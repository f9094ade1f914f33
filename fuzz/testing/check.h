/* Seeded property testing, with no engine. The outcome is the same with any number of jobs. */
#ifndef GRIDFUZZ_CHECK_H
#define GRIDFUZZ_CHECK_H

#include "input/situations.h"
#include "testing/triage.h"

typedef struct {
    const gf_setup *setup;
    const char *dir;
    uint64_t seed;
    int64_t cases;
    double seconds, shrink_seconds;
    int jobs;
    void (*progress)(const char *sim, int64_t cases, const char *doing);
} gf_check_plan;

typedef struct {
    int64_t cases; /* up to and including the first that failed */
    gf_tally tally;
    gf_triage_result outcome;
} gf_check_result;

/* Stops at the first case that fails, and makes a finding of it. */
bool gf_check(gf_check_result *result, gf_subject_set *set, const gf_check_plan *plan,
              gf_error *error);

#endif
