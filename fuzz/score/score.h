/* What a pass is worth: which of the small faults that could be in the subject a run would catch.
 */
#ifndef GRIDFUZZ_SCORE_H
#define GRIDFUZZ_SCORE_H

#include "executors/configs.h"
#include "score/plan.h"

typedef struct {
    const gf_edit *edit;
    gf_fate fate;
} gf_scored_mutant;

typedef struct {
    gf_edits edits;
    size_t counts[GF_FATES]; /* of its mutants */
    size_t total, killed;
    gf_scored_mutant *mutants; /* in the order of the source */
    gf_list saved;             /* files */
    int64_t corpus_cases, cases;
    double seconds;
    bool ran_out_of_time;
} gf_score;

/* Of built configurations. A mutant of code that several have is killed if any of them kills it. */
bool gf_take_score(gf_score *score, const gf_configs *configs, const gf_score_plan *plan,
                   gf_error *error);
void gf_score_free(gf_score *score);

/* Rounded down, so that 100 means all. */
static inline double gf_percent_killed(const gf_score *score) {
    size_t tenths = 1000 * score->killed / (score->total > 0 ? score->total : 1);
    return (double)tenths / 10;
}

#endif
