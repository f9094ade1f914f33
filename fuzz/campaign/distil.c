#include "campaign/distil.h"

#include "campaign/engine.h"
#include "input/codec.h"
#include "input/generate.h"
#include "store/seeds.h"

#include <unistd.h>

enum { SECONDS_TO_MERGE = 24 * 3600 };

static bool holds_other_case(const gf_setup *setup, const char *path, const gf_case *c) {
    gf_case_file there = {0};
    gf_error unreadable;
    bool other = gf_exists(path) && !(gf_case_file_read(&there, path, setup, &unreadable) &&
                                      gf_case_equal(&there.input, c));
    gf_case_file_free(&there);
    return other;
}

bool gf_corpus_add(gf_path *written, gf_subject_set *set, const char *folder, const char *name,
                   const gf_case *c, gf_error *error) {
    *written = gf_pathf("%s/%s.in", folder, name);
    if (holds_other_case(set->setup, written->s, c))
        return gf_fail(error, "%s: holds another case already", written->s);
    gf_text text = {0};
    gf_result answer = {0};
    gf_encode(&text, &set->domain, c);
    gf_solve(&set->reference, &answer, c, GF_RUN_WARM);
    bool ok =
        (answer.ending.kind == GF_PASS ||
         gf_fail(error, "%s: the reference gives no answer: %s", name, answer.ending.summary)) &&
        gf_make_folders(folder, error) &&
        gf_write_file(gf_pathf("%s/%s.out", folder, name).s, &answer.outcome.answer, error) &&
        gf_write_file(written->s, &text, error);
    gf_text_free(&text);
    gf_result_free(&answer);
    return ok;
}

typedef struct {
    gf_subject_set *set;
    const char *folder;
    gf_path scratch; /* with "chosen" and "offered", as libFuzzer's merge wants them */
    gf_hashset chosen;
    gf_corpus_change *change;
} distillation;

static bool take_in(distillation *s, const char *name, const gf_case *c, gf_error *error) {
    gf_path stem =
        gf_pathf("%.*s", (int)(strlen(name) - (gf_ends_with(name, ".in") ? 3 : 0)), name);
    gf_path path = gf_pathf("%s/%s.in", s->folder, stem.s);
    if (holds_other_case(s->set->setup, path.s, c)) {
        stem = gf_pathf("%s-%06x", stem.s, (unsigned)(gf_case_hash(c) >> 40));
        path = gf_pathf("%s/%s.in", s->folder, stem.s);
    }
    if (gf_exists(path.s))
        return true;
    s->change->added++;
    return gf_corpus_add(&path, s->set, s->folder, stem.s, c, error);
}

/* A case that fails, or that the engines could not take as it is, has no measure, and is kept. */
static bool sort_case(distillation *s, const char *path, bool is_ours, bool must_earn,
                      gf_error *error) {
    gf_case_file file = {0};
    gf_verdict verdict = {0};
    gf_subject pinned;
    gf_text text = {0};
    gf_domain fuzzed;
    bool ok = gf_setup_domain(&fuzzed, s->set->setup, error) &&
              gf_case_file_read(&file, path, s->set->setup, error);
    gf_narrow_for_engines(&fuzzed);
    bool measurable = ok && gf_contains(&fuzzed, &file.input) &&
                      (ok = gf_case_file_examine(&verdict, &pinned, s->set, &file, error)) &&
                      verdict.failure.kind == GF_PASS;
    bool kept = !measurable || !must_earn || !gf_is_content_name(gf_base_name(path));
    if (ok) {
        gf_encode(&text, &fuzzed, &file.input);
        gf_path copy = gf_pathf("%s/%s/%s", s->scratch.s, kept ? "chosen" : "offered",
                                gf_content_name(&text).s);
        ok = (!measurable || gf_write_scratch(copy.s, &text, error)) &&
             (!kept || is_ours || take_in(s, gf_base_name(path), &file.input, error));
    }
    if (ok && kept && is_ours)
        gf_hashset_add(&s->chosen, gf_hash(gf_base_name(path), strlen(gf_base_name(path))));
    gf_text_free(&text);
    gf_verdict_free(&verdict);
    gf_case_file_free(&file);
    return ok;
}

/* libFuzzer merges nothing, and says nothing, if a path has a space. So it gets relative ones. */
static bool run_merge(const distillation *s, gf_error *error) {
    gf_list command = {0};
    gf_list environment = {0};
    gf_text log = {0};
    gf_path target = gf_target_path(&gf_engines[0], "asan", s->set->setup);
    gf_path link = gf_join(s->scratch.s, "target");
    gf_list_add_words(
        &command, "./target -merge=1 -merge_control_file=control -max_len=1048576 chosen offered");
    gf_target_environment(&environment, s->set->setup);
    gf_launch launch = {.command = &command, .environment = &environment, .folder = s->scratch.s};
    bool ok =
        ((gf_exists(target.s) && symlink(target.s, link.s) == 0) ||
         gf_fail(error, "%s: is missing, and coverage cannot be measured without it", target.s)) &&
        gf_run_tool(&log, launch, SECONDS_TO_MERGE, error) &&
        (strstr(gf_string(&log), "successful in 1 attempt") ||
         gf_fail(error, "measuring coverage failed, so nothing was dropped:\n%s", gf_string(&log)));
    gf_list_free(&command);
    gf_list_free(&environment);
    gf_text_free(&log);
    return ok;
}

/* What the merge has added to "chosen" has names of libFuzzer's making. */
static bool take_winners(distillation *s, gf_error *error) {
    gf_path folder = gf_join(s->scratch.s, "chosen");
    gf_list names = {0};
    gf_text text = {0};
    gf_case c = {0};
    bool ok = gf_list_folder(&names, folder.s, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        if (gf_is_content_name(names.items[i]) ||
            !(ok = gf_read_file(&text, gf_join(folder.s, names.items[i]).s, error)))
            continue;
        gf_name name = gf_content_name(&text);
        gf_decode(&c, &s->set->domain, text.data, text.size);
        gf_hashset_add(&s->chosen, gf_hash(name.s, strlen(name.s)));
        ok = take_in(s, name.s, &c, error);
    }
    gf_list_free(&names);
    gf_text_free(&text);
    gf_case_free(&c);
    return ok;
}

static bool drop_losers(distillation *s, const gf_list *ours, gf_error *error) {
    for (size_t i = 0; i < ours->count; i++) {
        const char *path = ours->items[i];
        if (gf_hashset_has(&s->chosen, gf_hash(gf_base_name(path), strlen(gf_base_name(path))))) {
            s->change->kept++;
            continue;
        }
        if (unlink(path) != 0)
            return gf_fail_errno(error, "remove", path);
        unlink(gf_pathf("%.*s.out", (int)strlen(path) - 3, path).s);
        s->change->dropped++;
    }
    return true;
}

bool gf_corpus_merge(gf_corpus_change *change, gf_subject_set *set, const char *folder,
                     const gf_list *files, bool minimize, gf_error *error) {
    distillation s = {.set = set, .folder = folder, .change = change};
    gf_list ours = {0};
    set->test.properties = GF_NO_PROPERTIES;
    bool ok = gf_scratch_folder(&s.scratch, "merge", error) &&
              gf_make_folders(gf_join(s.scratch.s, "chosen").s, error) &&
              gf_make_folders(gf_join(s.scratch.s, "offered").s, error) &&
              (!gf_exists(folder) || gf_find_cases(&ours, folder, set->setup->sim, error));
    for (size_t i = 0; ok && i < ours.count; i++)
        ok = sort_case(&s, ours.items[i], true, minimize, error);
    for (size_t i = 0; ok && i < files->count; i++)
        ok = sort_case(&s, files->items[i], false, true, error);
    ok = ok && (ours.count + files->count == 0 ||
                (run_merge(&s, error) && take_winners(&s, error) && drop_losers(&s, &ours, error)));
    gf_hashset_free(&s.chosen);
    gf_list_free(&ours);
    return ok;
}
