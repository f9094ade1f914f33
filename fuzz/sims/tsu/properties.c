/* What holds of Tsu's answers, whoever gives them. */
#include "tsu.h"

#include <stdlib.h>
#include <string.h>

enum { FIELD_SIZE = TSU_ROWS * (TSU_COLUMNS + 1) };

static int next_colour(int puyo) {
    return puyo == 0 || puyo == GARBAGE ? puyo : puyo % TSU_COLOURS + 1;
}

static bool colour_permutation(gf_trial *trial, gf_case *related, const gf_case *input,
                               const gf_outcome *outcome) {
    for (size_t i = 0; i < gf_area(input); i++)
        related->cells[i] = (gf_cell)next_colour(input->cells[i]);
    for (size_t i = 0; i < gf_move_count(input); i++) {
        tsu_move move = tsu_move_of(input, i);
        tsu_set_move(related, i,
                     (tsu_move){next_colour(move.axis), next_colour(move.child), move.column,
                                move.rotation});
    }
    const gf_outcome *other = gf_trial_solve(trial, related);
    bool holds = !other || other->answer.size == outcome->answer.size;
    for (size_t i = 0; other && holds && i < outcome->answer.size; i++) {
        char own = outcome->answer.data[i];
        size_t puyo = strcspn(TSU_SYMBOLS, (char[]){own, '\0'});
        holds =
            other->answer.data[i] == (puyo <= GARBAGE ? TSU_SYMBOLS[next_colour((int)puyo)] : own);
    }
    return holds;
}

/* A chain of n steps pops at least 4n puyos, and plain fours score the least. */
static bool scores_fit_their_chains(gf_trial *trial, gf_case *related, const gf_case *input,
                                    const gf_outcome *outcome) {
    char *at = outcome->answer.data;
    (void)trial, (void)related;
    for (size_t turn = 0; turn <= gf_move_count(input); turn++) {
        long steps = strtol(at, &at, 10);
        long score = strtol(at, &at, 10);
        if (score % 10 != 0 || score < 40 * steps * steps || (steps == 0 && score != 0))
            return false;
    }
    return true;
}

static bool final_field_is_at_rest(gf_trial *trial, gf_case *related, const gf_case *input,
                                   const gf_outcome *outcome) {
    if (outcome->answer.size < FIELD_SIZE)
        return false;
    const char *field = outcome->answer.data + outcome->answer.size - FIELD_SIZE;
    for (size_t i = 0; i < gf_area(input); i++)
        related->cells[i] =
            (gf_cell)strcspn(TSU_SYMBOLS, (char[]){field[i + i / TSU_COLUMNS], '\0'});
    gf_set_move_count(related, 0);
    related->header[0] = 0;
    const gf_outcome *other = gf_trial_solve(trial, related);
    return !other || (strncmp(other->answer.data, "0 0\n", 4) == 0 &&
                      strcmp(other->answer.data + 4, field) == 0);
}

const gf_property tsu_properties[] = {
    {"colour permutation", colour_permutation},
    {"scores fit their chains", scores_fit_their_chains},
    {"nothing pops on the final field", final_field_is_at_rest},
    {0},
};
