/* Counts the cells of land. The reference skips the first column, which breaks "mirror". */
#include <gridfuzz/simulation.h>

#include <string.h>

gf_solver tally_backward;

static void tally_forward(gf_outcome *outcome, const gf_case *input) {
    int count = 0;
    for (int row = 0; row < input->rows; row++)
        for (int column = 1; column < input->columns; column++)
            count += *gf_at(input, row, column);
    gf_text_printf(&outcome->answer, "%d\n", count);
}

static bool mirror(gf_trial *trial, gf_case *related, const gf_case *input,
                   const gf_outcome *outcome) {
    (void)input;
    gf_case_mirror(related);
    const gf_outcome *other = gf_trial_solve(trial, related);
    return !other || (other->answer.size == outcome->answer.size &&
                      memcmp(other->answer.data, outcome->answer.data, other->answer.size) == 0);
}

const gf_simulation *tally_simulation(void) {
    static const char *const cells[] = {".", "#", NULL};
    static const gf_implementation implementations[] = {
        {.name = "backward", .solve = tally_backward}, {0}};
    static const gf_property properties[] = {{.name = "mirror", .holds = mirror}, {0}};
    static const gf_simulation tally = {
        .name = "tally",
        .summary = "the number of cells of land",
        .shape = {.header = {{.name = "R", .min = 1, .max = 4}, {.name = "C", .min = 1, .max = 4}},
                  .rows = "R",
                  .columns = "C",
                  .cells = cells},
        .reference = tally_forward,
        .implementations = implementations,
        .properties = properties,
    };
    return &tally;
}
