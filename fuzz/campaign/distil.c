#include "campaign/distil.h"

#include "input/codec.h"
#include "input/generate.h"
#include "input/registry.h"
#include "loop/environment.h"
#include "pool/job.h"
#include "run/promote.h"
#include "run/reproduce.h"
#include "support/hashset.h"
#include "system/scratch.h"

#include <unistd.h>

enum { SECONDS_TO_MERGE = 24 * 3600 };

typedef struct {
    gf_config config;
    gf_executor_set set;
    gf_domain fuzzed;
    gf_path scratch;   /* with "chosen" and "offered", as libFuzzer's merge wants them */
    gf_hashset chosen; /* the names of the corpus's own cases that stay */
    gf_corpus_change change;
    gf_case_progress *progress;
    int64_t sorted, measurable;
} distillation;

static void distillation_free(distillation *d) {
    gf_hashset_free(&d->chosen);
    gf_executor_set_free(&d->set);
    gf_config_free(&d->config);
}

static bool take_in(distillation *d, const char *name, const gf_case *c, gf_error *error) {
    gf_path stem = gf_join(d->change.folder.s, name);
    if (gf_ends_with(name, ".in"))
        stem = gf_with_extension(stem.s, "");
    gf_path path = gf_pathf("%s.in", stem.s);
    if (gf_holds_other_case(path.s, &d->config, c))
        path = gf_pathf("%s-%s.in", stem.s, gf_short_hash(gf_case_hash(c)).s);
    if (gf_exists(path.s))
        return true;
    d->change.added++;
    return gf_pin_case(path.s, &d->set, c, error);
}

static bool hand_to_engine(const distillation *d, const gf_case *c, bool kept, gf_error *error) {
    GF_AUTO(gf_text) text = {0};
    gf_encode(&text, &d->fuzzed, c);
    gf_path copy =
        gf_pathf("%s/%s/%s", d->scratch.s, kept ? "chosen" : "offered", gf_content_name(&text).s);
    return gf_write_scratch(copy.s, &text, error);
}

/* A case that fails, or that the engines could not take as it is, has no measure, and is kept. */
static bool sort_case(distillation *d, const char *path, bool is_ours, bool must_earn,
                      gf_error *error) {
    GF_AUTO(gf_case_file) file = {0};
    GF_AUTO(gf_verdict) verdict = {0};
    const char *name = gf_base_name(path);
    d->progress(d->config.sim->name, d->sorted++, "read and tested");
    if (!gf_case_file_read(&file, path, &d->config, error))
        return false;
    gf_error why;
    if (!is_ours && gf_executor_set_refuses(&d->set, &file.input, &why))
        return true; /* a campaign's seeds have not met the validator */
    bool fits = gf_contains(&d->fuzzed, &file.input);
    if (fits && !gf_examine_file(&verdict, &d->set, &file, GF_AUDIT_NOTHING, error))
        return false;
    bool measurable = fits && gf_passed(&verdict) && !verdict.refused;
    d->measurable += measurable;
    d->change.failing += fits && !gf_passed(&verdict);
    bool kept = !measurable || !must_earn || !gf_is_content_name(name);
    if (measurable && !hand_to_engine(d, &file.input, kept, error))
        return false;
    if (kept && is_ours)
        gf_hashset_add(&d->chosen, gf_hash_string(name));
    return !kept || is_ours || take_in(d, name, &file.input, error);
}

/* libFuzzer merges nothing, and says nothing, if a path has a space. So it gets relative ones. */
static bool run_merge(const distillation *d, gf_error *error) {
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_list) environment = {0};
    GF_AUTO(gf_text) log = {0};
    gf_path target = gf_lone_target_path(&d->config);
    if (!gf_exists(target.s) || symlink(target.s, gf_join(d->scratch.s, "target").s) != 0)
        return gf_fail(error, "%s: is missing, and coverage cannot be measured without it",
                       target.s);
    gf_list_add_words(&command,
                      "./target -set_cover_merge=1 -merge_control_file=control chosen offered");
    gf_list_addf(&command, "-max_len=%zu", gf_longest_text(&d->fuzzed));
    gf_list_addf(&environment, GF_ENV_SCRATCH "=%s", d->scratch.s);
    gf_list_add(&environment, GF_ENV_MERGES "=1");
    gf_add_config_to_environment(&environment, &d->config);
    gf_sanitize_engine(&environment);
    gf_launch launch = {.command = &command,
                        .environment = &environment,
                        .folder = d->scratch.s,
                        .has_sanitizer = true};
    d->progress(d->config.sim->name, d->sorted, "measuring their coverage");
    if (!gf_run_tool(&log, launch, SECONDS_TO_MERGE, error))
        return false;
    return strstr(gf_string(&log), "successful in 1 attempt") ||
           gf_fail(error, "measuring coverage failed, so nothing was dropped:\n%s",
                   gf_string(&log));
}

/* What the merge has added to "chosen" has names of libFuzzer's making. */
static bool take_chosen(distillation *d, gf_error *error) {
    gf_path folder = gf_join(d->scratch.s, "chosen");
    GF_AUTO(gf_list) names = {0};
    GF_AUTO(gf_text) text = {0};
    GF_AUTO(gf_case) c = {0};
    bool ok = gf_list_folder(&names, folder.s, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        if (gf_is_content_name(names.items[i]))
            continue;
        if (!gf_read_file(&text, gf_join(folder.s, names.items[i]).s, error))
            return false;
        gf_name name = gf_content_name(&text);
        gf_decode(&c, &d->set.domain, text.data, text.size);
        gf_hashset_add(&d->chosen, gf_hash_string(name.s));
        ok = take_in(d, name.s, &c, error);
    }
    return ok;
}

static bool drop_others(distillation *d, const gf_list *ours, gf_error *error) {
    for (size_t i = 0; i < ours->count; i++) {
        if (gf_hashset_has(&d->chosen, gf_hash_string(gf_base_name(ours->items[i]))))
            d->change.kept++;
        else if (gf_remove_case(ours->items[i], error))
            d->change.dropped++;
        else
            return false;
    }
    return true;
}

static bool prepare(distillation *d, const gf_config *given, const gf_simulation *sim,
                    gf_error *error) {
    if (!gf_config_for(&d->config, given, sim, error) ||
        !gf_executor_set_open(&d->set, &d->config, error))
        return false;
    d->set.test.properties = GF_NO_PROPERTIES;
    d->fuzzed = d->set.domain;
    gf_narrow_for_engines(&d->fuzzed);
    return gf_scratch_folder(&d->scratch, "merge", error) &&
           gf_make_folders(gf_join(d->scratch.s, "chosen").s, error) &&
           gf_make_folders(gf_join(d->scratch.s, "offered").s, error);
}

static bool distil_one(size_t *seen, const gf_config *given, const gf_simulation *sim,
                       const gf_distil_plan *plan, gf_error *error) {
    GF_AUTO(distillation) d = {.progress = plan->progress};
    GF_AUTO(gf_list) ours = {0};
    GF_AUTO(gf_list) offered = {0};
    d.change.folder =
        gf_corpus_folder(plan->corpus ? plan->corpus : gf_corpus_to_write(given).s, sim);
    const char *folder = d.change.folder.s;
    bool ok = gf_gather_cases(&offered, plan->paths, given, sim, error) &&
              prepare(&d, given, sim, error) &&
              (!gf_exists(folder) || gf_find_cases(&ours, folder, d.config.sim, error));
    for (size_t i = 0; ok && i < ours.count; i++)
        ok = sort_case(&d, ours.items[i], true, plan->minimize, error);
    for (size_t i = 0; ok && i < offered.count; i++)
        ok = sort_case(&d, offered.items[i], false, true, error);
    *seen += ours.count + offered.count;
    if (!ok || ours.count + offered.count == 0)
        return ok;
    if ((d.measurable > 0 && !run_merge(&d, error)) || !take_chosen(&d, error) ||
        !drop_others(&d, &ours, error))
        return false;
    plan->changed(&d.change);
    return true;
}

bool gf_distil(const gf_config *given, const gf_distil_plan *plan, gf_error *error) {
    size_t seen = 0;
    bool ok = !given->sim || distil_one(&seen, given, given->sim, plan, error);
    for (size_t i = 0; ok && !given->sim && gf_registered(i); i++)
        ok = distil_one(&seen, given, gf_registered(i), plan, error);
    return ok && (seen > 0 || gf_fail(error, "no case was found; a corpus holds SIM/NAME.in"));
}
