/* Seeded property testing, with no engine. The outcome is the same with any number of jobs. */
#ifndef GRIDFUZZ_CHECK_H
#define GRIDFUZZ_CHECK_H

#include "store/counts.h"
#include "store/finding_folder.h"
#include "testing/explanation.h"
#include "testing/totals.h"

typedef struct {
    const gf_setup *setup;
    const char *dir;
    uint64_t seed;
    int64_t cases;
    double seconds, shrink_seconds;
    int jobs;
    bool explains; /* a failure, which costs further runs */
    void (*progress)(const char *sim, int64_t cases, const char *doing);
} gf_check_plan;

/* Shares out a run's limits, of which 0 is not given, among its `setup_count` set-ups. */
void gf_set_check_limits(gf_check_plan *plan, int64_t cases, double seconds, size_t setup_count);

typedef struct {
    gf_name sim;
    int64_t cases; /* up to and including the first that failed */
    double seconds;
    gf_list ran, not_run;
    gf_situation_counts situations;
    bool failed;
    gf_finding finding;
    gf_explanation explanation;
} gf_check_result;

/* Stops at the first case that fails, and makes a finding of it. */
bool gf_check(gf_check_result *result, const gf_check_plan *plan, gf_error *error);

/* One for each set-up of a run. */
typedef struct {
    gf_check_result *items;
    size_t count;
} gf_check_results;

gf_totals gf_check_totals(const gf_check_results *results);
void gf_check_results_free(gf_check_results *results);

#endif
