#include "score/plan.h"

void gf_tell_progress(const gf_scoring *s, const char *doing) {
    gf_score_progress progress = {s->config->sim->name, doing, .cases = s->corpus_cases + s->cases};
    for (size_t i = 0; i < s->edits->count; i++) {
        progress.mutants += s->records[i].fate != GF_NO_MUTANT;
        progress.killed += gf_is_killed(s->records[i].fate);
    }
    s->plan->progress(&progress);
}
