/* gridfuzz fuzz: a campaign under the engines. */
#include "cli/cli.h"

#include "campaign/supervisor.h"
#include "store/summary.h"
#include "support/suggest.h"

#include <unistd.h>

enum { DEFAULT_SECONDS = 60, BAR_WIDTH = 24 };

static volatile sig_atomic_t stop;

/* One Ctrl-C can arrive twice, through a wrapper, so it takes a third to leave at once. */
static void ask_to_stop(int signal_number) {
    if (++stop > 2 && signal_number == SIGINT)
        _exit(128 + signal_number);
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}

static void add_worker_line(gf_text *text, const gf_worker *worker) {
    const gf_role *role = worker->role;
    double rate = worker->turn_taken > 0 ? (double)worker->turn_cases / worker->turn_taken : 0;
    gf_text_printf(text, "  %-12s %-10s %-10s %9s cases/s\n", role->setup->sim->name,
                   role->engine->name, role->build, gf_with_commas((int64_t)rate).s);
}

static void show(const gf_progress *p) {
    gf_text text = {0};
    bool timed = p->planned < 1e11;
    gf_text_printf(&text, "%s%s%s: %s cases, %d of %d situations, corpus %s, %zu finding%s\n",
                   gf_duration(p->seconds).s, timed ? " of " : "",
                   timed ? gf_duration(p->planned).s : "", gf_with_commas(p->cases).s,
                   p->situations, p->of_situations, gf_with_commas((int64_t)p->corpus).s,
                   p->findings, gf_plural(p->findings));
    for (int i = 0; timed && i < BAR_WIDTH; i++)
        gf_text_printf(&text, "%s%c%s", i == 0 ? "  [" : "",
                       i < BAR_WIDTH * p->seconds / p->planned ? '#' : '.',
                       i == BAR_WIDTH - 1 ? "]" : "");
    gf_text_puts(&text, p->ending ? "  finishing\n" : "  Ctrl-C ends the run in order\n");
    for (const gf_worker *worker = p->workers; worker < p->workers + p->jobs; worker++)
        if (worker->role)
            add_worker_line(&text, worker);
    gf_show_progress(text.data);
    gf_text_free(&text);
}

static void announce(const char *line) {
    gf_clear_progress();
    fprintf(stderr, "%s\n", line);
}

static bool check_engine(const char *name, gf_error *error) {
    gf_list known = {0};
    for (size_t i = 0; i < GF_COUNT(gf_engines); i++)
        gf_list_add(&known, gf_engines[i].name);
    bool ok = !name || gf_list_has(&known, name) || gf_fail_unknown(error, "engine", name, &known);
    gf_list_free(&known);
    return ok;
}

static void print_ending(const gf_options *options, const json_t *summary,
                         const gf_campaign_result *result) {
    printf("This run: %s cases in %s.\n\n", gf_with_commas(result->cases).s,
           gf_duration(result->seconds).s);
    gf_print_summary(summary, options->situations);
    putchar('\n');
    for (size_t i = 0; i < result->newly_fixed.count; i++)
        printf("Fixed since the last run: %s\n", result->newly_fixed.items[i]);
    gf_print_not_run(&result->not_run);
    printf("Report: %s\n", gf_join(options->dir, "report.html").s);
}

/* Findings of other subjects in the same folder are not this run's to answer for. */
static int conclude(const gf_options *options, const gf_setups *setups,
                    const gf_campaign_result *result, gf_error *error) {
    gf_list targets = {0};
    for (size_t i = 0; i < setups->count; i++)
        gf_list_add(&targets, gf_setup_target(&setups->items[i]).s);
    json_t *summary = gf_summarize(options->dir, &targets, error);
    gf_list_free(&targets);
    if (!summary)
        return GF_EXIT_TROUBLE;
    json_object_update_new(summary,
                           json_pack("{sI so}", "cases_this_run", (json_int_t)result->cases,
                                     "not_run", gf_json_list(&result->not_run)));
    bool reported = gf_write_report(options->dir, error);
    if (options->json)
        gf_print_json(summary);
    else
        print_ending(options, summary, result);
    json_object_set(summary, "cases", json_object_get(summary, "cases_this_run"));
    int code = reported ? gf_exit_code_of(summary, "fuzz", error) : GF_EXIT_TROUBLE;
    json_decref(summary);
    return code;
}

static int fuzz(gf_options *options, gf_error *error) {
    gf_setups setups = {0};
    gf_campaign_result result = {0};
    bool ok = check_engine(options->engine, error) && gf_choose_setups(&setups, options, error);
    gf_campaign_plan plan = {.setups = setups.items,
                             .setup_count = setups.count,
                             .dir = options->dir,
                             .machine = options->machine,
                             .engine = options->engine,
                             .seconds = options->seconds ? options->seconds : DEFAULT_SECONDS,
                             .jobs = (int)options->jobs,
                             .seed = options->has_seed ? options->seed : gf_unique_number(),
                             .stop = &stop,
                             .progress = show,
                             .announce = announce};
    catch_signals();
    ok = ok && gf_run_campaign(&result, &plan, error);
    gf_clear_progress();
    int code = ok ? conclude(options, &setups, &result, error) : GF_EXIT_TROUBLE;
    gf_list_free(&result.newly_fixed);
    gf_list_free(&result.not_run);
    gf_setups_free(&setups);
    return code;
}

const gf_command gf_fuzz_command = {
    "fuzz", "[SIM]",
    "Start or resume a campaign under libFuzzer and AFL++.\nIt runs for a minute by default, goes "
    "on "
    "after a finding, and ends with a report.",
    "time jobs engine seed dir machine situations json " GF_SUBJECT_OPTIONS, fuzz};
