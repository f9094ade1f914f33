#include "score/saving.h"

#include "input/codec.h"
#include "input/shrink.h"
#include "run/promote.h"
#include "score/trials.h"
#include "store/case_file.h"
#include "store/corpus.h"

#include <math.h>

/* The cover is greedy, and starts with the mutants that took the longest to kill, since their cases
 * kill most of the others too. */
enum { MOST_TARGETS = 12, MOST_TRIED_AS_TARGETS = 200, RUNS_TO_SHRINK = 400 };

typedef struct {
    int64_t edit, cases;
    int64_t covered_by; /* one of the chosen, or GF_NONE */
} mutant;

typedef struct {
    gf_sample sample;
    int64_t edit; /* that it was chosen for */
    bool is_dropped;
} choice;

typedef struct {
    const gf_scoring *scoring;
    gf_trials trials;
    mutant *mutants; /* the hardest first */
    size_t mutant_count;
    choice *chosen;
    size_t chosen_count;
    int64_t targets[MOST_TARGETS]; /* that the case in hand must go on killing as it shrinks */
    size_t target_count;
    gf_sample draft;
} cover;

static void cover_free(cover *c) {
    for (size_t i = 0; i < c->chosen_count; i++)
        gf_sample_free(&c->chosen[i].sample);
    gf_sample_free(&c->draft);
    gf_trials_free(&c->trials);
    free(c->mutants);
    free(c->chosen);
}

static int hardest_first(const void *a, const void *b) {
    const mutant *first = a;
    const mutant *second = b;
    int64_t difference =
        first->cases != second->cases ? second->cases - first->cases : first->edit - second->edit;
    return (difference > 0) - (difference < 0);
}

static bool still_kills(void *context, gf_case *candidate) {
    cover *c = context;
    gf_case_copy(&c->draft.c, candidate);
    bool kills = gf_take_sample(&c->trials, &c->draft, UINT64_MAX / 2) == GF_SAMPLED;
    for (size_t i = 0; kills && i < c->target_count; i++)
        kills = c->draft.reach[c->targets[i]] & GF_INFECTED;
    for (size_t i = 0; kills && i < c->target_count; i++)
        kills = gf_kills(&c->trials, &c->draft, c->targets[i], true);
    gf_clear_edit(&c->trials);
    return kills;
}

static void shrink(cover *c, gf_sample *sample, size_t first) {
    const gf_scoring *s = c->scoring;
    c->target_count = 0;
    for (size_t i = first, tried = 0; i < c->mutant_count && c->target_count < MOST_TARGETS &&
                                      tried < MOST_TRIED_AS_TARGETS && gf_has_time(s);
         i++) {
        if (c->mutants[i].covered_by != GF_NONE)
            continue;
        tried++;
        if ((i == first || !gf_needs_restart(&c->trials, c->mutants[i].edit)) &&
            gf_kills(&c->trials, sample, c->mutants[i].edit, true))
            c->targets[c->target_count++] = c->mutants[i].edit;
    }
    if (c->target_count == 0 || c->targets[0] != c->mutants[first].edit)
        return;
    gf_clear_edit(&c->trials);
    gf_shrink(&sample->c, &c->trials.mutants.set.domain, still_kills, c,
              (gf_shrink_budget){(s->deadline - gf_now()) / 16,
                                 (int64_t)RUNS_TO_SHRINK * GF_WORK_OF_A_RUN});
    gf_take_sample(&c->trials, sample, UINT64_MAX / 2);
}

static bool choose_for(cover *c, size_t first, gf_error *error) {
    const gf_scoring *s = c->scoring;
    GF_AUTO(gf_text) text = {0};
    uint64_t killer = s->records[c->mutants[first].edit].killer;
    if (!gf_read_file(&text, gf_killer_path(s, killer).s, error))
        return false;
    choice *chosen = GF_APPEND(c->chosen, c->chosen_count);
    chosen->edit = c->mutants[first].edit;
    gf_decode(&chosen->sample.c, &c->trials.mutants.set.domain, text.data, text.size);
    bool is_sampled =
        gf_has_time(s) && gf_take_sample(&c->trials, &chosen->sample, UINT64_MAX / 2) == GF_SAMPLED;
    if (is_sampled)
        shrink(c, &chosen->sample, first);
    bool is_as_found = gf_case_hash(&chosen->sample.c) == killer;
    for (mutant *m = c->mutants + first; m < c->mutants + c->mutant_count; m++) {
        bool is_known =
            m == c->mutants + first || (is_as_found && s->records[m->edit].killer == killer);
        if (m->covered_by == GF_NONE &&
            (is_known || (is_sampled && gf_has_time(s) &&
                          gf_kills(&c->trials, &chosen->sample, m->edit, true))))
            m->covered_by = (int64_t)c->chosen_count - 1;
    }
    return true;
}

static int64_t other_killer(cover *c, const mutant *m) {
    for (size_t i = c->chosen_count; i-- > 0 && gf_has_time(c->scoring);) {
        choice *other = &c->chosen[i];
        if ((int64_t)i != m->covered_by && !other->is_dropped && other->sample.reach &&
            gf_kills(&c->trials, &other->sample, m->edit, true))
            return (int64_t)i;
    }
    return GF_NONE;
}

/* Later cases may have made this one needless. */
static void drop_if_needless(cover *c, int64_t index) {
    for (mutant *m = c->mutants; m < c->mutants + c->mutant_count; m++) {
        int64_t other = m->covered_by == index ? other_killer(c, m) : m->covered_by;
        if (other == GF_NONE)
            return;
        m->covered_by = other;
    }
    c->chosen[index].is_dropped = true;
}

/* A name of its own keeps `corpus minimize` from dropping it. */
static bool save(gf_list *saved, cover *c, const choice *chosen, const char *folder,
                 gf_error *error) {
    gf_executor_set *set = &c->trials.mutants.set;
    const gf_edit *edit = &c->scoring->edits->items[chosen->edit];
    gf_path file = gf_with_extension(gf_base_name(edit->file), "");
    gf_path path = gf_pathf("%s/kills-%.64s-%d.in", folder, file.s, edit->line);
    for (int copy = 2; gf_exists(path.s); copy++)
        path = gf_pathf("%s/kills-%.64s-%d-%d.in", folder, file.s, edit->line, copy);
    gf_list_add(saved, path.s);
    return gf_has_reference(set->config)
               ? gf_pin_case(path.s, set, &chosen->sample.c, error)
               : gf_write_case(path.s, &set->domain, &chosen->sample.c, error);
}

bool gf_save_killers(gf_list *saved, const gf_scoring *s, const char *folder, gf_error *error) {
    GF_AUTO(cover) c = {s, .mutant_count = 0};
    for (size_t i = 0; i < s->edits->count; i++)
        if (s->records[i].is_wanted && s->records[i].fate == GF_KILLED_BY_SEARCH)
            *GF_APPEND(c.mutants, c.mutant_count) =
                (mutant){(int64_t)i, s->records[i].cases, GF_NONE};
    if (c.mutant_count == 0)
        return true;
    qsort(c.mutants, c.mutant_count, sizeof *c.mutants, hardest_first);
    bool ok = gf_trials_open(&c.trials, s->config, s->build, s->edits, error);
    for (size_t i = 0; ok && i < c.mutant_count && !gf_stop_signal; i++) {
        gf_tell_progress(s, gf_namef("choosing cases, %zu so far", c.chosen_count).s);
        ok = c.mutants[i].covered_by != GF_NONE || choose_for(&c, i, error);
    }
    for (size_t i = 0; ok && i < c.chosen_count; i++)
        drop_if_needless(&c, (int64_t)i);
    for (size_t i = 0; ok && i < c.chosen_count && !gf_stop_signal; i++)
        ok = c.chosen[i].is_dropped || save(saved, &c, &c.chosen[i], folder, error);
    return ok;
}
