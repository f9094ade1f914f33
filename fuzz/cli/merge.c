/* gridfuzz merge: several campaign folders into one. */
#include "cli/cli.h"

#include "report/page.h"
#include "store/merge.h"

static int merge(gf_options *options, gf_error *error) {
    bool ok = gf_expect_operands(options, 1, SIZE_MAX, "the campaign folders to merge", error);
    for (size_t i = 0; ok && i < options->operands.count; i++)
        ok = gf_merge_campaign(options->dir, options->operands.items[i], error);
    if (!ok || !gf_write_page(options->dir, error))
        return GF_EXIT_TROUBLE;
    gf_list_free(&options->operands);
    return gf_status_command.run(options, error);
}

const gf_command gf_merge_command = {"merge", "OTHER...",
                                     "Add other campaigns' folders to this one.\nIt then shows the "
                                     "whole, and exits as `status` does.",
                                     "dir json", merge};
