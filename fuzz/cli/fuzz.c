/* gridfuzz fuzz: a campaign under the engines. */
#include "cli/cli.h"

#include "report/progress.h"
#include "support/suggest.h"

enum { DEFAULT_SECONDS = 60 };

static bool check_engine(const char *name, gf_error *error) {
    GF_AUTO(gf_list) known = {0};
    for (size_t i = 0; i < GF_COUNT(gf_engines); i++)
        gf_list_add(&known, gf_engines[i].name);
    return !name || gf_list_has(&known, name) || gf_fail_unknown(error, "engine", name, &known);
}

static int fuzz(gf_options *options, gf_error *error) {
    GF_AUTO(gf_configs) configs = {0};
    GF_AUTO(gf_campaign_result) result = {0};
    if (!check_engine(options->engine, error) || !gf_choose_configs(&configs, options, error))
        return GF_EXIT_TROUBLE;
    gf_campaign_plan plan = {.configs = configs.items,
                             .config_count = configs.count,
                             .dir = options->dir,
                             .machine = options->machine,
                             .engine = options->engine,
                             .seconds = options->seconds ? options->seconds : DEFAULT_SECONDS,
                             .jobs = (int)options->jobs,
                             .seed = options->has_seed ? options->seed : gf_unique_number(),

                             .loading = gf_show_check_progress,
                             .progress = gf_show_campaign_progress,
                             .announce = gf_announce,
                             .found = gf_announce_finding};
    gf_catch_stop_signals();
    if (!gf_run_campaign(&result, &plan, error))
        return GF_EXIT_TROUBLE;
    gf_run run = gf_run_of(options, "fuzz");
    run.campaign = &result;
    run.summary = &result.summary;
    return gf_report_run(run, error);
}

const gf_command gf_fuzz_command = {
    "fuzz", "[SIM]",
    "Start or resume a campaign under libFuzzer and AFL++.\nIt runs for a minute by default, goes "
    "on "
    "after a finding, and ends with a report.",
    "time jobs engine seed dir machine situations lcov json " GF_SUBJECT_OPTIONS, fuzz};
