/* What holds of Bomberman's answers, whoever gives them. */
#include "bomberman.h"

#include <stdlib.h>
#include <string.h>

static char answer_at(const gf_outcome *outcome, const gf_case *c, int row, int column) {
    size_t at = (size_t)row * ((size_t)c->columns + 1) + (size_t)column;
    return (char)(at < outcome->answer.size ? outcome->answer.data[at] : '?');
}

static bool mirror_symmetry(gf_trial *trial, gf_case *related, const gf_case *input,
                            const gf_outcome *outcome) {
    gf_case_mirror(related);
    const gf_outcome *other = gf_trial_solve(trial, related);
    for (int row = 0; other && row < input->rows; row++)
        for (int column = 0; column < input->columns; column++)
            if (answer_at(outcome, input, row, column) !=
                answer_at(other, related, row, input->columns - 1 - column))
                return false;
    return true;
}

static bool transpose_symmetry(gf_trial *trial, gf_case *related, const gf_case *input,
                               const gf_outcome *outcome) {
    gf_case_transpose(related);
    related->header[HEADER_ROWS] = related->rows;
    related->header[HEADER_COLUMNS] = related->columns;
    const gf_outcome *other = gf_trial_solve(trial, related);
    for (int y = 0; other && y < input->rows; y++)
        for (int x = 0; x < input->columns; x++)
            if (answer_at(outcome, input, y, x) != answer_at(other, related, x, y))
                return false;
    return true;
}

/* From second 2 on, the grid repeats every four seconds. */
static bool periodicity(gf_trial *trial, gf_case *related, const gf_case *input,
                        const gf_outcome *outcome) {
    if (phase_of(input) == FIRST_SECOND)
        return true;
    related->header[HEADER_SECONDS] += 4;
    const gf_outcome *other = gf_trial_solve(trial, related);
    return !other || strcmp(other->answer.data, outcome->answer.data) == 0;
}

/* Changing one cell changes nothing more than two cells away, however long the game. */
static bool locality(gf_trial *trial, gf_case *related, const gf_case *input,
                     const gf_outcome *outcome) {
    gf_rng rng = {(uint64_t)input->header[HEADER_SECONDS] + gf_area(input)};
    int changed_row = gf_pick_place(&rng, input->rows);
    int changed_column = gf_pick_place(&rng, input->columns);
    *gf_at(related, changed_row, changed_column) ^= 1;
    const gf_outcome *other = gf_trial_solve(trial, related);
    for (int row = 0; other && row < input->rows; row++)
        for (int column = 0; column < input->columns; column++)
            if (abs(row - changed_row) + abs(column - changed_column) > 2 &&
                answer_at(outcome, input, row, column) != answer_at(other, input, row, column))
                return false;
    return true;
}

const gf_property bomberman_properties[] = {
    {"mirror symmetry", mirror_symmetry},
    {"transpose symmetry", transpose_symmetry},
    {"periodicity", periodicity},
    {"locality", locality},
    {0},
};
