/* gridfuzz check: seeded property testing. */
#include "cli/cli.h"

#include "report/progress.h"
#include "report/text.h"

static int check(gf_options *options, gf_error *error) {
    GF_AUTO(gf_configs) configs = {0};
    GF_AUTO(gf_check_results) results = {0};
    if (!gf_choose_configs(&configs, options, error))
        return GF_EXIT_TROUBLE;
    gf_run run = gf_run_of(options, "check");
    run.seed = gf_seed_of(options);
    run.check = &results;
    gf_check_plan plan = {.dir = options->dir,
                          .seed = run.seed,
                          .jobs = (int)options->jobs,
                          .announce = gf_announce,
                          .progress = gf_show_check_progress};
    gf_set_check_limits(&plan, options->cases, options->seconds, configs.items, configs.count);
    gf_catch_stop_signals();
    for (size_t i = 0; i < configs.count && (i == 0 || !gf_stop_signal); i++) {
        plan.config = &configs.items[i];
        if (!gf_check(&results, &plan, error))
            return GF_EXIT_TROUBLE;
        if (!options->json)
            gf_print_check_result(&run);
    }
    return gf_report_run(run, error);
}

const gf_command gf_check_command = {
    "check", "[SIM]",
    "Test on generated cases, and shrink the first that "
    "fails.\nWithout --cases or --time, it stops after 10,000 cases "
    "of each simulation (200,000 of a model), or 20 seconds.",
    "cases time seed jobs dir situations lcov json " GF_SUBJECT_OPTIONS, check};
