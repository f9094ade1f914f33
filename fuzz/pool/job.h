/* What one worker is to do, and what it tells its pool. */
#ifndef GRIDFUZZ_JOB_H
#define GRIDFUZZ_JOB_H

#include "executors/worker_builds.h"
#include "loop/worker_block.h"
#include "triage/pending.h"

/* A search, and what its workers have gathered. */
typedef struct {
    const gf_config *config;
    gf_search *search;
    int file;
    size_t size;

    int64_t cases;
    gf_tally tally;
    gf_extent largest;
    gf_answer_spread answers;
    gf_variety variety;
    int64_t rejected;
    gf_property_counts properties;
    gf_slowest_case slowest;
    double longest_case; /* in seconds */
} gf_target;

typedef struct {
    gf_target *target;
    gf_worker_build build;
    gf_origin origin;
    size_t longest_text;   /* of an engine's inputs; 0 for the search's seeded cases */
    bool stops_at_failure; /* and so has to settle each one itself */
    bool keeps_cases;      /* those that show anything new, to count lines on */
    int64_t earlier_cases;
} gf_job;

/* A failure is told as soon as it is seen, since settling it can take long. */
typedef enum { GF_FAILURE_SEEN, GF_FAILURE_SETTLED } gf_report_kind;

/* The text of its case follows. */
typedef struct {
    gf_report_kind kind;
    gf_failure failure; /* GF_PASS once it is excused */
    int subject;
    bool confirmed;
    uint64_t bucket; /* failures of one bucket probably share a fault */
    int64_t number;
    size_t size;
} gf_failure_report;

/* What a host or an engine needs to know of the configuration. */
void gf_add_config_to_environment(gf_list *environment, const gf_config *config);

#endif
