/* gridfuzz run: the judge's input in, the judge's output out. */
#include "cli/cli.h"

#include "run/solve.h"

static int run(gf_options *options, gf_error *error) {
    if (!gf_take_simulation(options, error) || !gf_expect_operands(options, 0, 1, "", error))
        return GF_EXIT_TROUBLE;
    gf_solve_plan plan = {.path = options->operands.count ? options->operands.items[0] : NULL,
                          .implementation = options->implementation,
                          .traced = options->trace,
                          .stream = stdout};
    return gf_solve_file(&options->config, &plan, error) ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

const gf_command gf_run_command = {"run", "SIM [FILE]",
                                   "Solve one case.\nReads the judge's input (standard input by "
                                   "default) and prints the judge's output.",
                                   "impl trace reference flags", run};
