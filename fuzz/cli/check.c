/* gridfuzz check: seeded property testing. */
#include "cli/cli.h"

#include "report/explanation.h"
#include "store/case_file.h"
#include "store/counts.h"
#include "testing/check.h"

enum { DEFAULT_CASES = 10000, DEFAULT_SECONDS = 20, SHRINK_SECONDS = 60 };

static void show(const char *sim, int64_t cases, const char *doing) {
    gf_show_progress(
        gf_pathf("%s: %s cases%s%s", sim, gf_with_commas(cases).s, *doing ? ", " : "", doing).s);
}

/* Shows the finding as `repro` would. */
static bool print_finding(gf_subject_set *set, const char *folder, const json_t *brief,
                          gf_error *error) {
    gf_case_file file = {0};
    gf_verdict verdict = {0};
    gf_subject pinned;
    gf_text text = {0};
    bool too_new = false;
    bool ok = (file.finding = gf_finding_read(folder, &too_new, error)) &&
              gf_case_file_read(&file, gf_join(folder, "case.in").s, set->setup, error) &&
              gf_case_file_examine(&verdict, &pinned, set, &file, error);
    gf_text_puts(&text, "\n");
    if (ok && verdict.failure.kind != GF_PASS)
        gf_explain(&text, set, &verdict, NULL, gf_use_colour(stdout));
    else
        gf_text_printf(&text, "%s: %s\n", gf_json_get(brief, "kind"),
                       gf_json_get(brief, "summary"));
    if (json_is_false(json_object_get(file.finding, "fully_shrunk")))
        gf_text_puts(&text, "\nShrinking ran out of time; `shrink` goes on from here.\n");
    gf_text_printf(&text, "\nSaved as %s. After a fix, try it again with:\n  %s\n",
                   gf_json_get(brief, "case"), gf_json_get(brief, "repro"));
    gf_print_text(&text);
    gf_verdict_free(&verdict);
    gf_case_file_free(&file);
    return ok;
}

static void print_outcome(const gf_options *options, const gf_subject_set *set,
                          const gf_check_result *result, const json_t *situations, double seconds) {
    gf_text text = {0};
    int reached = 0;
    int all = 0;
    gf_count_situations(&reached, &all, situations);
    gf_text_printf(&text, "%s: ", set->setup->sim->name);
    if (*result->outcome.id.s) {
        gf_text_printf(&text, "case %s of seed %llu fails.\n", gf_with_commas(result->cases).s,
                       (unsigned long long)options->seed);
    } else {
        gf_text_names(&text, &set->ran);
        gf_text_printf(&text, " passed %s cases in %s, reaching %d of %d situations.\n",
                       gf_with_commas(result->cases).s, gf_duration(seconds).s, reached, all);
    }
    if (options->situations)
        gf_situation_table(&text, situations);
    gf_print_text(&text);
}

static bool check_one(json_t *summary, const gf_options *options, gf_check_plan *plan,
                      gf_error *error) {
    static gf_check_result result;
    static gf_observer observer;
    double began = gf_now();
    gf_subject_set *set = gf_subject_set_open(plan->setup, error);
    bool ok = set && gf_observer_init(&observer, &set->domain, error) &&
              gf_check(&result, set, plan, error);
    gf_clear_progress();
    if (ok) {
        gf_json_add_count(summary, "cases", result.cases);
        json_object_set_new(summary, "not_run", gf_json_list(&set->not_run));
        json_object_set_new(gf_json_object_at(summary, "situations"), plan->setup->sim->name,
                            gf_situations_json(&result.tally, &observer, NULL));
    }
    if (ok && !options->json)
        print_outcome(
            options, set, &result,
            json_object_get(json_object_get(summary, "situations"), plan->setup->sim->name),
            gf_now() - began);
    if (ok && *result.outcome.id.s) {
        bool too_new = false;
        gf_path folder = gf_finding_path(options->dir, result.outcome.id.s);
        json_t *finding = gf_finding_read(folder.s, &too_new, error);
        json_t *brief = gf_finding_brief(finding, folder.s);
        json_array_append_new(gf_json_array_at(summary, "findings"), brief);
        ok = finding && (options->json || print_finding(set, folder.s, brief, error));
        json_decref(finding);
    }
    gf_subject_set_close(set);
    fflush(stdout);
    return ok;
}

static void print_next_step(const gf_options *options, const json_t *summary) {
    gf_list not_run = {0};
    gf_text text = {0};
    gf_json_to_list(&not_run, json_object_get(summary, "not_run"));
    gf_print_not_run(&not_run);
    gf_text_printf(&text, "Nothing found with seed %llu. To search further:\n  ",
                   (unsigned long long)options->seed);
    gf_add_command(&text, "fuzz", options->sim_word);
    gf_text_printf(&text, " --time 10m%s\n", gf_string(&options->subject_words));
    gf_print_text(&text);
    gf_list_free(&not_run);
}

static int check(gf_options *options, gf_error *error) {
    gf_setups setups = {0};
    bool ok = gf_choose_setups(&setups, options, error);
    bool by_default = !options->cases && !options->seconds;
    options->seed = options->has_seed ? options->seed : gf_unique_number() % 1000000;
    double seconds = by_default ? DEFAULT_SECONDS : options->seconds ? options->seconds : 1e12;
    gf_check_plan plan = {.dir = options->dir,
                          .seed = options->seed,
                          .cases = by_default       ? DEFAULT_CASES
                                   : options->cases ? options->cases
                                                    : INT64_MAX / 2,
                          .seconds = seconds / (double)gf_max(1, (int64_t)setups.count),
                          .shrink_seconds = options->seconds ? options->seconds : SHRINK_SECONDS,
                          .jobs = (int)options->jobs,
                          .progress = show};
    json_t *summary =
        json_pack("{si si s[] ss}", "version", GF_FORMAT_VERSION, "cases", 0, "findings", "seed",
                  gf_pathf("%llu", (unsigned long long)options->seed).s);
    for (plan.setup = setups.items; ok && plan.setup < setups.items + setups.count; plan.setup++)
        ok = check_one(summary, options, &plan, error);
    int code = ok ? gf_exit_code_of(summary, "check", error) : GF_EXIT_TROUBLE;
    if (ok && options->json)
        gf_print_json(summary);
    else if (code == GF_EXIT_CLEAN)
        print_next_step(options, summary);
    json_decref(summary);
    gf_setups_free(&setups);
    return code;
}

const gf_command gf_check_command = {"check", "[SIM]",
                                     "Test on generated cases, and shrink the first that "
                                     "fails.\nBy default it stops after 10,000 cases "
                                     "of each simulation, or 20 seconds.",
                                     "cases time seed jobs dir situations json " GF_SUBJECT_OPTIONS,
                                     check};
