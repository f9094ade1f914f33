/* gridfuzz score: which planted faults a run would catch. */
#include "cli/cli.h"

#include "report/progress.h"

static int score(gf_options *options, gf_error *error) {
    GF_AUTO(gf_configs) configs = {0};
    GF_AUTO(gf_score) result = {0};
    if (options->judges_corpus && options->saves) {
        gf_set_error(
            error,
            "--save keeps what the search finds, and --corpus has no search; give one of them");
        return GF_EXIT_TROUBLE;
    }
    if (!gf_choose_configs(&configs, options, error))
        return GF_EXIT_TROUBLE;
    gf_run run = gf_run_of(options, "score");
    run.seed = gf_seed_of(options);
    run.least_percent = options->least_percent;
    run.score = &result;
    gf_score_plan plan = {options->to,        run.seed,
                          options->cases,     options->seconds,
                          (int)options->jobs, options->judges_corpus,
                          options->saves,     gf_show_score_progress};
    gf_catch_stop_signals();
    return gf_take_score(&result, &configs, &plan, error) ? gf_report_run(run, error)
                                                          : GF_EXIT_TROUBLE;
}

const gf_command gf_score_command = {
    "score", "[SIM]",
    "Plant small faults one at a time, and say which a run would catch.\nBy default it stops once "
    "it kills no more of them, or after 4 minutes.",
    "corpus save min to cases time seed jobs dir json " GF_SUBJECT_OPTIONS, score};
