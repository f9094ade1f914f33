#include "run/replay.h"

#include "executors/configs.h"
#include "input/registry.h"
#include "run/reproduce.h"
#include "store/corpus.h"
#include "store/guess.h"

enum { MOST_EXPLAINED = 50 };

/* Descriptions that lie side by side share a corpus, with a folder for each. */
static bool is_of_another_description(const char *file, const char *corpus,
                                      const gf_config *config) {
    const char *below = file + strlen(corpus) + strspn(file + strlen(corpus), "/");
    gf_name folder = gf_namef("%.*s", (int)strcspn(below, "/"), below);
    return config->described && strchr(below, '/') && strcmp(folder.s, config->sim->name) != 0 &&
           gf_is_folder(gf_join(corpus, config->sim->name).s) &&
           gf_exists(gf_pathf("%s/%s.json", gf_parent(config->origin.s).s, folder.s).s);
}

static bool add_files(gf_list *files, const char *path, const gf_config *config, gf_error *error) {
    GF_AUTO(gf_list) found = {0};
    size_t before = files->count;
    if (!gf_find_cases(&found, path, config->sim, error))
        return false;
    for (size_t i = 0; i < found.count; i++)
        if (!is_of_another_description(found.items[i], path, config))
            gf_list_add(files, found.items[i]);
    return files->count > before ||
           gf_fail(error, "%s: no case is here; a case's name ends in .in", path);
}

static bool find_files(gf_list *files, const gf_config *config, const gf_list *paths,
                       gf_error *error) {
    const gf_simulation *sim = config->sim;
    gf_path corpus = gf_corpus_to_read(config);
    if (paths->count == 0)
        return add_files(files, sim ? gf_join(corpus.s, sim->name).s : corpus.s, config, error);
    for (size_t i = 0; i < paths->count; i++)
        if (!add_files(files, paths->items[i], config, error))
            return false;
    return true;
}

static void set_state(gf_replay *replay, gf_replayed *record, gf_case_state state,
                      const char *summary) {
    record->state = state;
    gf_text_puts(&record->summary, summary);
    replay->counts[state]++;
}

/* One set for each subject. */
typedef struct {
    gf_configs configs;
    gf_executor_set *sets;
    gf_extent largest;
    gf_answer_spread answers;
    gf_list passed;
    int64_t rejected;
    gf_slowest_case *slowest; /* for each set */
} lineup;

static void lineup_free(lineup *l) {
    for (size_t i = 0; l->sets && i < l->configs.count; i++)
        gf_executor_set_free(&l->sets[i]);
    free(l->sets);
    free(l->slowest);
    gf_list_free(&l->passed);
    gf_configs_free(&l->configs);
}

static bool lineup_open(lineup *l, const gf_config *given, const gf_simulation *sim,
                        gf_error *error) {
    if (!gf_configs_for(&l->configs, given, sim, error))
        return false;
    l->slowest = gf_zalloc(l->configs.count * sizeof *l->slowest);
    l->sets = gf_zalloc(l->configs.count * sizeof *l->sets);
    for (size_t i = 0; i < l->configs.count; i++)
        if (!gf_executor_set_open(&l->sets[i], &l->configs.items[i], error))
            return false;
    return true;
}

static void record_failure(gf_replay *replay, gf_replayed *record, const gf_executor_set *set,
                           gf_verdict *verdict) {
    record->culprit = gf_culprit_of(verdict);
    if (set->config->peer_count > 1)
        record->subject = set->config->subject.label;
    set_state(replay, record, GF_CASE_FAILED, "");
    gf_add_headline(&record->summary, set, verdict);
    if (replay->counts[GF_CASE_FAILED] <= MOST_EXPLAINED) {
        record->explanation = gf_zalloc(sizeof *record->explanation);
        gf_explain(record->explanation, set, verdict);
    }
}

static bool replay_one(gf_replay *replay, gf_replayed *record, lineup *l, gf_error *error) {
    GF_AUTO(gf_case_file) file = {0};
    GF_AUTO(gf_verdict) verdict = {0};
    const gf_config *config = l->sets->config;
    gf_error why;
    if (!gf_case_file_read(&file, record->file, config, &why)) {
        set_state(replay, record, GF_CASE_BAD, why.message);
        return true;
    }
    if (!gf_executor_set_admit(l->sets, &file.input)) {
        set_state(replay, record, GF_CASE_SKIPPED, "outside the subject's limits");
        return true;
    }
    for (size_t i = 0; i < l->configs.count; i++)
        gf_executor_set_expect_pinned(&l->sets[i], file.has_pinned);
    if (gf_executor_set_refuses(l->sets, &file.input, &why)) {
        set_state(replay, record, GF_CASE_SKIPPED, why.message);
        l->rejected++;
        gf_remark(config->remarks.s, "%s: %s", record->file, why.message);
        return true;
    }
    gf_extent_add(&l->largest, gf_extent_of(&file.input));
    replay->unpinned += !file.has_pinned && gf_has_reference(config);
    for (gf_executor_set *set = l->sets; set < l->sets + l->configs.count; set++) {
        if (!gf_examine_file(&verdict, set, &file, GF_AUDIT_SHIPPED, error))
            return false;
        if (!gf_passed(&verdict)) {
            record_failure(replay, record, set, &verdict);
            return true;
        }
        if (verdict.actual.form == GF_FORM_PRINTED &&
            verdict.actual.seconds > l->slowest[set - l->sets].seconds)
            l->slowest[set - l->sets] = (gf_slowest_case){
                gf_namef("%s", gf_base_name(record->file)), verdict.actual.seconds};
    }
    set_state(replay, record, GF_CASE_PASSED, "");
    gf_count_answer(&l->answers, &verdict.expected);
    gf_list_add(&l->passed, record->file);
    return true;
}

static bool replay_simulation(gf_replay *replay, const gf_config *given, const gf_simulation *sim,
                              gf_error *error) {
    GF_AUTO(lineup) l = {0};
    double seconds = 0;
    for (size_t i = 0; i < replay->files.count; i++) {
        gf_replayed *record = &replay->cases[i];
        if (record->sim != sim)
            continue;
        if (!l.sets && !lineup_open(&l, given, sim, error))
            return false;
        replay->progress(sim->name, (int64_t)i, "");
        double began = gf_now();
        if (!replay_one(replay, record, &l, error))
            return false;
        seconds += record->seconds = gf_now() - began;
    }
    for (size_t i = 0; l.sets && i < l.configs.count; i++)
        if (!gf_add_tested(&replay->tested, &l.sets[i],
                           (gf_gathered){l.largest,
                                         &l.answers,
                                         &l.passed,
                                         seconds,
                                         l.slowest[i],
                                         l.rejected,
                                         l.sets[i].channels.current
                                             ? &l.sets[i].channels.current->properties
                                             : NULL,
                                         {0}},
                           error))
            return false;
    return true;
}

static bool assign_simulations(gf_replay *replay, const gf_config *config, gf_error *error) {
    const gf_simulation *last = NULL;
    for (size_t i = 0; i < replay->files.count; i++) {
        gf_error why;
        gf_replayed *record = &replay->cases[i];
        record->file = replay->files.items[i];
        record->sim = config->sim ? config->sim : gf_guess_simulation(record->file, &why);
        if (!record->sim)
            set_state(replay, record, GF_CASE_BAD, why.message);
        else if (last && last != record->sim && gf_has_given_code(config))
            return gf_fail(error,
                           "these cases are of both %s and %s; name the one that your code is for",
                           last->name, record->sim->name);
        else
            last = record->sim;
    }
    return true;
}

bool gf_run_replay(gf_replay *replay, const gf_config *config, const gf_list *paths,
                   gf_error *error) {
    if (!find_files(&replay->files, config, paths, error))
        return false;
    replay->cases = gf_zalloc(replay->files.count * sizeof *replay->cases);
    if (!assign_simulations(replay, config, error))
        return false;
    if (config->sim)
        return replay_simulation(replay, config, config->sim, error);
    for (size_t i = 0; gf_registered(i); i++)
        if (!replay_simulation(replay, config, gf_registered(i), error))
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
