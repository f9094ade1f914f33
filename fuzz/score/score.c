#include "score/score.h"

#include "executors/mutants.h"
#include "runtime/mutation.h"
#include "score/foreign_code.h"
#include "score/killing.h"
#include "score/saving.h"
#include "store/corpus.h"
#include "system/process.h"
#include "system/scratch.h"

#include <sys/mman.h>

enum { MOST_MUTANTS = GF_MOST_POINTS * 3 / 4, DEFAULT_SECONDS = 240 };

typedef struct {
    gf_executable build;
    gf_path list;
} editable;

static bool want_edits(gf_scoring *s, const char *list, gf_error *error) {
    GF_AUTO(gf_edits) own = {0};
    if (!gf_read_edits(&own, list, error))
        return false;
    for (size_t i = 0; i < s->edits->count; i++)
        s->records[i].is_wanted = gf_find_edit(&own, s->edits->items[i].point) != GF_NONE &&
                                  !gf_is_killed(s->records[i].fate);
    if (!gf_leave_out_shared_code(s, error) || !gf_leave_out_other_simulations(s, error))
        return false;
    for (gf_mutant_record *each = s->records; each < s->records + s->edits->count; each++)
        each->fate = each->is_wanted && each->fate == GF_NO_MUTANT ? GF_NEVER_RAN : each->fate;
    return true;
}

/* With --time, saving gets a third of it. */
static bool score_config(gf_score *score, gf_scoring *s, const char *list, double seconds,
                         gf_error *error) {
    const gf_score_plan *plan = s->plan;
    gf_path corpus = plan->saves ? gf_corpus_to_write(s->config) : gf_corpus_to_read(s->config);
    gf_path folder = gf_corpus_folder(plan->corpus ? plan->corpus : corpus.s, s->config->sim);
    double began = gf_now();
    s->deadline = began + (plan->saves && plan->seconds > 0 ? seconds * 2 / 3 : seconds);
    bool ok = (!gf_is_folder(folder.s) || gf_find_cases(&s->corpus, folder.s, NULL, error)) &&
              (s->corpus.count > 0 || !plan->judges_corpus ||
               gf_fail(error, "%s: has no case to judge; `score --save` makes some", folder.s)) &&
              gf_scratch_folder(&s->killers, "killers", error) && want_edits(s, list, error) &&
              gf_kill_mutants(s, error);
    score->ran_out_of_time |= gf_now() >= s->deadline;
    score->corpus_cases += s->corpus_cases;
    score->cases += s->cases;
    s->deadline = plan->seconds > 0 ? began + seconds : GF_FOREVER;
    ok = ok &&
         (!plan->saves || gf_stop_signal || gf_save_killers(&score->saved, s, folder.s, error));
    gf_list_free(&s->corpus);
    return ok;
}

static int by_place(const void *a, const void *b) {
    const gf_edit *first = ((const gf_scored_mutant *)a)->edit;
    const gf_edit *second = ((const gf_scored_mutant *)b)->edit;
    int order = strcmp(first->file, second->file);
    order = order                         ? order
            : first->line != second->line ? first->line - second->line
                                          : first->column - second->column;
    return order ? order : strverscmp(first->change, second->change);
}

static void sum_up(gf_score *score, const gf_mutant_record *records) {
    for (size_t i = 0; i < score->edits.count; i++) {
        gf_fate fate = records[i].fate;
        if (fate == GF_NO_MUTANT)
            continue;
        score->counts[fate]++;
        score->killed += gf_is_killed(fate);
        *GF_APPEND(score->mutants, score->total) = (gf_scored_mutant){&score->edits.items[i], fate};
    }
    if (score->total > 1)
        qsort(score->mutants, score->total, sizeof *score->mutants, by_place);
}

static bool score_all(gf_score *score, const gf_configs *configs, const editable *builds,
                      const gf_score_plan *plan, double deadline, gf_error *error) {
    size_t size = (score->edits.count + 1) * sizeof(gf_mutant_record);
    gf_mutant_record *records = gf_shared_memory(0, size);
    bool ok = true;
    for (size_t i = 0; ok && i < configs->count && !gf_stop_signal; i++) {
        gf_scoring scoring = {plan,    &configs->items[i], &builds[i].build, &score->edits,
                              records, .cases = 0};
        ok = score_config(score, &scoring, builds[i].list.s,
                          (deadline - gf_now()) / (double)(configs->count - i), error);
    }

    sum_up(score, records);
    munmap(records, size);
    if (ok && score->total == 0 && !gf_stop_signal)
        return gf_fail(
            error,
            "there is no mutant: the subject has no code of its own, apart from the reference's");
    return ok && (score->corpus_cases + score->cases > 0 || gf_stop_signal ||
                  gf_fail(error, "no case was run, so there is no score"));
}

bool gf_take_score(gf_score *score, const gf_configs *configs, const gf_score_plan *plan,
                   gf_error *error) {
    editable *builds = gf_zalloc(configs->count * sizeof *builds);
    bool ok = true;
    for (size_t i = 0; ok && i < configs->count; i++) {
        plan->progress(&(gf_score_progress){configs->items[i].sim->name, "building", .cases = 0});
        ok = gf_build_editable(&builds[i].build, &builds[i].list, &configs->items[i], error) &&
             gf_read_edits(&score->edits, builds[i].list.s, error);
    }
    if (ok && score->edits.count > MOST_MUTANTS)
        ok = gf_fail(error, "the subject has %zu mutants, and at most %d can be scored",
                     score->edits.count, MOST_MUTANTS);
    double began = gf_now();
    bool is_counted = plan->cases > 0 || plan->judges_corpus;
    double seconds = plan->seconds > 0 ? plan->seconds : is_counted ? GF_FOREVER : DEFAULT_SECONDS;
    ok = ok && score_all(score, configs, builds, plan, began + seconds, error);
    score->seconds = gf_now() - began;
    for (size_t i = 0; i < configs->count; i++)
        gf_executable_free(&builds[i].build);
    free(builds);
    return ok;
}

void gf_score_free(gf_score *score) {
    gf_edits_free(&score->edits);
    gf_list_free(&score->saved);
    free(score->mutants);
}
