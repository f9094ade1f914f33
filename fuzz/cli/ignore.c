/* gridfuzz ignore: set a known finding aside. */
#include "cli/cli.h"

#include "store/ignore_file.h"

static int ignore(gf_options *options, gf_error *error) {
    GF_AUTO(gf_list) covered = {0};
    if (!gf_expect_operands(options, 1, 1, "a finding", error))
        return GF_EXIT_TROUBLE;
    if (!options->reason)
        gf_set_error(error, "say why it may be ignored, with --reason TEXT");
    if (!options->reason ||
        !gf_ignore_finding(&covered, &options->ignore_rules, options->operands.items[0],
                           options->dir, options->reason, error))
        return GF_EXIT_TROUBLE;
    GF_AUTO(gf_text)
    scope = gf_scope_of_rule(&options->ignore_rules.items[options->ignore_rules.count - 1]);
    GF_AUTO(gf_text) text = gf_textf("Set aside in " GF_IGNORE_FILE ": ");
    gf_add_plain(&text, scope.data);
    gf_text_puts(&text, ".\nThat covers ");
    gf_add_names(&text, &covered);
    gf_text_puts(&text, ". Commit the file, and take the entry out to test for it again.\n");
    gf_print_text(&text);
    return GF_EXIT_CLEAN;
}

const gf_command gf_ignore_command = {
    "ignore", "FINDING",
    "Set a known finding aside, with a reason.\nIt goes in ./" GF_IGNORE_FILE
    ". It still shows, but fails no run.",
    "reason dir", ignore};
