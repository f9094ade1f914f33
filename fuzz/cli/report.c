/* gridfuzz report: a campaign as one web page. */
#include "cli/cli.h"

#include "report/page.h"

static int report(gf_options *options, gf_error *error) {
    if (!gf_expect_operands(options, 0, 0, "", error) || !gf_write_page(options->dir, error))
        return GF_EXIT_TROUBLE;
    puts(gf_join(options->dir, GF_REPORT).s);
    return GF_EXIT_CLEAN;
}

const gf_command gf_report_command = {
    "report", "", "Write a campaign's report, DIR/report.html.\nThe page needs no other file.",
    "dir", report};
