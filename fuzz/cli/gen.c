/* gridfuzz gen: cases inside the judge's limits, with their answers. */
#include "cli/cli.h"

#include "run/gen.h"

enum { DEFAULT_COUNT = 100 };

static int gen(gf_options *options, gf_error *error) {
    int64_t usual_count = options->out ? DEFAULT_COUNT : 1;
    gf_gen_plan plan = {.seed = gf_seed_of(options),
                        .count = options->count ? options->count : usual_count,
                        .chains = options->chains,
                        .out = options->out,
                        .stream = stdout};
    if (!gf_take_simulation(options, error) || !gf_expect_operands(options, 0, 0, "", error) ||
        !gf_gen(&options->config, &plan, error))
        return GF_EXIT_TROUBLE;
    if (plan.out)
        printf("Wrote %s case%s to %s, from seed %llu.\n", gf_with_commas(plan.count).s,
               gf_plural((uint64_t)plan.count), plan.out, (unsigned long long)plan.seed);
    if (plan.out && !gf_has_reference(&options->config))
        puts("They have no .out files, for want of --reference FILE.");
    return GF_EXIT_CLEAN;
}

const gf_command gf_gen_command = {
    "gen", "SIM",
    "Make cases inside the judge's limits.\nWith --out DIR it writes NAME.in and NAME.out (100 by "
    "default); without, it prints one case.",
    "count seed out chains reference generator flags validator limit floating", gen};
