#include "testing/replay.h"

#include "input/registry.h"
#include "report/explanation.h"

enum { DEEPEST_FOLDER = 16, MOST_EXPLAINED = 50 };

static bool find_below(gf_list *files, const char *folder, const gf_simulation *sim, int depth,
                       gf_error *error) {
    gf_list names = {0};
    bool ok = gf_list_folder(&names, folder, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        gf_path path = gf_join(folder, names.items[i]);
        const gf_simulation *named = gf_registered_named(names.items[i]);
        if (!gf_is_folder(path.s) && gf_ends_with(path.s, ".in"))
            gf_list_add(files, path.s);
        else if (gf_is_folder(path.s) && depth < DEEPEST_FOLDER && (!sim || !named || named == sim))
            ok = find_below(files, path.s, sim, depth + 1, error);
    }
    gf_list_free(&names);
    return ok;
}

bool gf_find_cases(gf_list *files, const char *path, const gf_simulation *sim, gf_error *error) {
    if (gf_is_folder(path))
        return find_below(files, path, sim, 0, error);
    gf_list_add(files, path);
    return gf_exists(path) || gf_fail_errno(error, "read", path);
}

static bool replay_one(gf_replay *replay, gf_replayed *record, gf_subject_set *set, bool colour,
                       gf_error *error) {
    gf_case_file file = {0};
    gf_verdict verdict = {0};
    gf_subject pinned;
    gf_error why;
    bool ok = true;
    double began = gf_now();
    if (!gf_case_file_read(&file, record->file, set->setup, &why)) {
        record->state = GF_CASE_BAD;
        gf_text_puts(&record->summary, why.message);
    } else if (!gf_subject_set_admit(set, &file.input)) {
        record->state = GF_CASE_SKIPPED;
        gf_text_puts(&record->summary, "outside the subject's limits");
    } else if ((ok = gf_case_file_examine(&verdict, &pinned, set, &file, error))) {
        record->kind = verdict.failure.kind;
        record->state = record->kind == GF_PASS ? GF_CASE_PASSED : GF_CASE_FAILED;
        replay->unpinned += !file.has_pinned;
    }
    if (ok && verdict.failure.kind != GF_PASS) {
        gf_text_printf(&record->summary, "%s in %s: %s", gf_kind_name(record->kind),
                       verdict.subject->name, verdict.failure.summary);
        if (replay->counts[GF_CASE_FAILED] < MOST_EXPLAINED)
            gf_explain(&record->details, set, &verdict, NULL, colour);
    }
    record->seconds = gf_now() - began;
    replay->counts[record->state]++;
    gf_verdict_free(&verdict);
    gf_case_file_free(&file);
    return ok;
}

static bool replay_simulation(gf_replay *replay, const gf_setup *given, const gf_simulation *sim,
                              bool colour, gf_error *error) {
    gf_setup setup = {0};
    gf_subject_set *set = NULL;
    bool ok = true;
    for (gf_replayed *record = replay->cases; ok && record < replay->cases + replay->files.count;
         record++) {
        if (record->sim != sim->name)
            continue;
        ok = set || (gf_setup_for(&setup, given, sim, error) &&
                     (set = gf_subject_set_open(&setup, error)));
        ok = ok && replay_one(replay, record, set, colour, error);
    }
    if (set) {
        gf_list_add_missing(&replay->ran, &set->ran);
        gf_list_add_missing(&replay->not_run, &set->not_run);
        gf_list_add_missing(&replay->builds, &set->builds);
    }
    gf_subject_set_close(set);
    gf_setup_free(&setup);
    return ok;
}

bool gf_run_replay(gf_replay *replay, const gf_setup *setup, bool colour, gf_error *error) {
    replay->cases = gf_zalloc(replay->files.count * sizeof *replay->cases);
    const char *first_sim = NULL;
    for (size_t i = 0; i < replay->files.count; i++) {
        gf_error why;
        gf_replayed *record = &replay->cases[i];
        record->file = replay->files.items[i];
        const gf_simulation *sim =
            setup->sim ? setup->sim : gf_guess_simulation(record->file, &why);
        record->sim = sim ? sim->name : "unknown";
        if (!sim) {
            replay->counts[record->state = GF_CASE_BAD]++;
            gf_text_puts(&record->summary, why.message);
        } else if (first_sim && first_sim != sim->name && !gf_tests_own_code(setup)) {
            return gf_fail(error,
                           "these cases are of both %s and %s; name the one that your code is for",
                           first_sim, sim->name);
        } else {
            first_sim = sim->name;
        }
    }
    if (setup->sim)
        return replay_simulation(replay, setup, setup->sim, colour, error);
    for (size_t i = 0; gf_registered(i); i++)
        if (!replay_simulation(replay, setup, gf_registered(i), colour, error))
            return false;
    return true;
}

void gf_replay_free(gf_replay *replay) {
    for (size_t i = 0; replay->cases && i < replay->files.count; i++) {
        gf_text_free(&replay->cases[i].summary);
        gf_text_free(&replay->cases[i].details);
    }
    free(replay->cases);
    gf_list_free(&replay->files);
    gf_list_free(&replay->ran);
    gf_list_free(&replay->not_run);
    gf_list_free(&replay->builds);
}
