/* gridfuzz init: a project to start from. */
#include "cli/cli.h"

#include "store/project.h"

static int init(gf_options *options, gf_error *error) {
    GF_AUTO(gf_list) written = {0};
    const gf_template *project = gf_template_named(options->project, error);
    if (!project || !gf_expect_operands(options, 1, 1, "a folder, or . for this one", error) ||
        !gf_write_project(&written, project, options->operands.items[0], error))
        return GF_EXIT_TROUBLE;
    GF_AUTO(gf_text) text = gf_textf("Wrote ");
    gf_add_names(&text, &written);
    gf_text_printf(&text, ".\nIt holds %s. Try it:\n  ", project->holds);
    gf_add_command(&text, "check", written.items[0]);
    gf_text_puts(&text, "\n");
    gf_print_text(&text);
    return GF_EXIT_CLEAN;
}

const gf_command gf_init_command = {
    "init", "DIR",
    "Write a small working project to start from.\nIt has a description, a reference, a fast "
    "version, a GitHub workflow and a .gitignore.",
    "template", init};
