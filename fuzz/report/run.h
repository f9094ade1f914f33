/* A finished run, and every format that tells of it. */
#ifndef GRIDFUZZ_REPORT_RUN_H
#define GRIDFUZZ_REPORT_RUN_H

#include "campaign/supervisor.h"
#include "report/brief.h"
#include "run/check.h"
#include "run/replay.h"
#include "run/reproduce.h"
#include "score/score.h"

typedef struct {
    const char *command;
    const gf_invocation *invocation;
    const char *dir;
    uint64_t seed;

    /* What the user asked for. */
    bool json, situations;
    const char *junit, *lcov;
    double least_percent; /* of a score */

    /* The result: one of these. A campaign has a summary too. */
    const gf_check_results *check;
    const gf_campaign_result *campaign;
    const gf_summary *summary;
    const gf_replay *replay;
    const gf_reproduction *reproduction;
    const gf_score *score;

    /* Filled by gf_report_run. */
    gf_totals totals;
    gf_briefs findings;
} gf_run;

/* Writes the run in every format that applies, and returns the exit code that its result gives. */
int gf_report_run(gf_run run, gf_error *error);

static inline bool gf_is_below_minimum(const gf_run *run) {
    return 100 * (double)run->score->killed < run->least_percent * (double)run->score->total;
}

/* NULL if the run has tested nothing itself. */
const gf_tested_list *gf_tested_in(const gf_run *run);

/* Every format, in the order in which they are written. A new one is a file with a function like
 * these, which does nothing where it does not apply, and its name here. */
#define GF_FORMATS(X)                                                                              \
    X(gf_report_page)                                                                              \
    X(gf_report_junit) X(gf_report_lcov) X(gf_report_json) X(gf_report_text) X(gf_report_github)

#define GF_DECLARE_FORMAT(name) bool name(const gf_run *run, gf_error *error);
GF_FORMATS(GF_DECLARE_FORMAT)

#endif
