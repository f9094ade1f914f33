/* The reference, and the problem, as a simulation in C. */
#include "misbehave.h"
#include "solver.h"

static void solve_naively(gf_outcome *outcome, const gf_case *input) {
    gf_text_printf(&outcome->answer, "%d\n", references_answer(count_marks(input)));
}

const gf_simulation *marks_simulation(void) {
    static const char *const cells[] = {".", "#", NULL};
    static const gf_implementation implementations[] = {{.name = "fast", .solve = solve_fast}, {0}};
    static const gf_simulation marks = {
        .name = "marks",
        .summary = "the number of marks in a grid",
        .shape = {.header = {{.name = "R", .min = 1, .max = 3}, {.name = "C", .min = 1, .max = 3}},
                  .rows = "R",
                  .columns = "C",
                  .cells = cells},
        .reference = solve_naively,
        .implementations = implementations};
    return &marks;
}
