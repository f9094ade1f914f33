#include "testing/replay.h"

#include "input/registry.h"
#include "store/corpus.h"
#include "store/guess.h"
#include "testing/reproduce.h"

enum { MOST_EXPLAINED = 50 };

static bool add_files(gf_list *files, const char *path, const gf_simulation *sim, gf_error *error) {
    size_t before = files->count;
    return gf_find_cases(files, path, sim, error) &&
           (files->count > before ||
            gf_fail(error, "%s: no case is here; a case's name ends in .in", path));
}

static bool find_files(gf_list *files, const gf_setup *setup, const gf_list *paths,
                       gf_error *error) {
    const gf_simulation *sim = setup->sim;
    gf_path corpus = gf_corpus_to_read(setup);
    if (paths->count == 0)
        return add_files(files, sim ? gf_join(corpus.s, sim->name).s : corpus.s, sim, error);
    for (size_t i = 0; i < paths->count; i++)
        if (!add_files(files, paths->items[i], sim, error))
            return false;
    return true;
}

static void set_state(gf_replay *replay, gf_replayed *record, gf_case_state state,
                      const char *summary) {
    record->state = state;
    gf_text_puts(&record->summary, summary);
    replay->counts[state]++;
}

static bool replay_one(gf_replay *replay, gf_replayed *record, gf_subject_set *set,
                       gf_extent *largest, gf_error *error) {
    GF_AUTO(gf_case_file) file = {0};
    GF_AUTO(gf_verdict) verdict = {0};
    gf_error why;
    if (!gf_case_file_read(&file, record->file, set->setup, &why)) {
        set_state(replay, record, GF_CASE_BAD, why.message);
        return true;
    }
    if (!gf_subject_set_admit(set, &file.input)) {
        set_state(replay, record, GF_CASE_SKIPPED, "outside the subject's limits");
        return true;
    }
    if (!gf_examine_file(&verdict, set, &file, GF_AUDIT_SHIPPED, error))
        return false;
    gf_extent_add(largest, gf_extent_of(&file.input));
    replay->unpinned += !file.has_pinned;
    record->kind = verdict.failure.kind;
    set_state(replay, record, gf_passed(&verdict) ? GF_CASE_PASSED : GF_CASE_FAILED, "");
    if (gf_passed(&verdict))
        return true;
    gf_add_headline(&record->summary, set, &verdict);
    if (replay->counts[GF_CASE_FAILED] <= MOST_EXPLAINED) {
        record->explanation = gf_zalloc(sizeof *record->explanation);
        gf_explain(record->explanation, set, &verdict);
    }
    return true;
}

static bool replay_simulation(gf_replay *replay, const gf_setup *given, const gf_simulation *sim,
                              gf_error *error) {
    GF_AUTO(gf_setup) setup = {0};
    GF_AUTO(gf_subject_set) set = {0};
    gf_extent largest = {0};
    for (size_t i = 0; i < replay->files.count; i++) {
        gf_replayed *record = &replay->cases[i];
        if (record->sim != sim)
            continue;
        if (!set.setup &&
            !(gf_setup_for(&setup, given, sim, error) && gf_subject_set_open(&set, &setup, error)))
            return false;
        double began = gf_now();
        if (!replay_one(replay, record, &set, &largest, error))
            return false;
        record->seconds = gf_now() - began;
    }
    return !set.setup || gf_add_tested(&replay->tested, &set, largest, error);
}

static bool assign_simulations(gf_replay *replay, const gf_setup *setup, gf_error *error) {
    const gf_simulation *last = NULL;
    for (size_t i = 0; i < replay->files.count; i++) {
        gf_error why;
        gf_replayed *record = &replay->cases[i];
        record->file = replay->files.items[i];
        record->sim = setup->sim ? setup->sim : gf_guess_simulation(record->file, &why);
        if (!record->sim)
            set_state(replay, record, GF_CASE_BAD, why.message);
        else if (last && last != record->sim && !gf_tests_own_code(setup))
            return gf_fail(error,
                           "these cases are of both %s and %s; name the one that your code is for",
                           last->name, record->sim->name);
        else
            last = record->sim;
    }
    return true;
}

bool gf_run_replay(gf_replay *replay, const gf_setup *setup, const gf_list *paths,
                   gf_error *error) {
    if (!find_files(&replay->files, setup, paths, error))
        return false;
    replay->cases = gf_zalloc(replay->files.count * sizeof *replay->cases);
    if (!assign_simulations(replay, setup, error))
        return false;
    if (setup->sim)
        return replay_simulation(replay, setup, setup->sim, error);
    for (size_t i = 0; gf_registered(i); i++)
        if (!replay_simulation(replay, setup, gf_registered(i), error))
            return false;
    return true;
}

gf_totals gf_replay_totals(const gf_replay *replay) {
    const size_t *counts = replay->counts;
    return (gf_totals){(int64_t)(counts[GF_CASE_PASSED] + counts[GF_CASE_FAILED]),
                       counts[GF_CASE_FAILED]};
}

void gf_replay_free(gf_replay *replay) {
    for (size_t i = 0; replay->cases && i < replay->files.count; i++) {
        gf_replayed *record = &replay->cases[i];
        gf_text_free(&record->summary);
        if (record->explanation)
            gf_explanation_free(record->explanation);
        free(record->explanation);
    }
    free(replay->cases);
    gf_list_free(&replay->files);
    gf_tested_list_free(&replay->tested);
}
