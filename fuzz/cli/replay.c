/* gridfuzz replay: the regression corpus, or any stored cases. */
#include "cli/cli.h"

#include "report/progress.h"

static int replay(gf_options *options, gf_error *error) {
    GF_AUTO(gf_replay) result = {.progress = gf_show_check_progress};
    if (!gf_take_simulation_if_named(options, error) ||
        !gf_run_replay(&result, &options->config, &options->operands, error))
        return GF_EXIT_TROUBLE;
    gf_run run = gf_run_of(options, "replay");
    run.replay = &result;
    return gf_report_run(run, error);
}

const gf_command gf_replay_command = {"replay", "[SIM] [PATH...]",
                                      "Run stored cases against the reference and their pinned "
                                      "answers.\nA PATH is a case, or a folder with "
                                      "NAME.in files below it; by default, the shipped corpus.",
                                      "junit lcov json " GF_SUBJECT_OPTIONS, replay};
