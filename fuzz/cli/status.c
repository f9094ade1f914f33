/* gridfuzz status: a campaign as it stands. */
#include "cli/cli.h"

static int status(gf_options *options, gf_error *error) {
    GF_AUTO(gf_summary) summary = {0};
    if (!gf_expect_operands(options, 0, 0, "", error) ||
        !gf_summarize(&summary, options->dir, NULL, error))
        return GF_EXIT_TROUBLE;
    gf_run run = gf_run_of(options, "status");
    run.summary = &summary;
    return gf_report_run(run, error);
}

const gf_command gf_status_command = {"status", "", "Show a campaign, during a run or after it.",
                                      "dir situations json", status};
