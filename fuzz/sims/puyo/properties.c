/* What holds of Puyo's chains, whoever plays them. */
#include "puyo.h"

#include "board.h"

#include <string.h>

/* Reads the board that follows the next label in an outcome's steps. */
static bool next_board(gf_case *c, const char **steps) {
    const char *text = *steps ? strchr(*steps, '\n') : NULL;
    if (!text || strlen(text) < (size_t)HEIGHT * (WIDTH + 1) + 2)
        return false;
    gf_case_reset(c, HEIGHT, WIDTH);
    for (size_t i = 0; i < gf_area(c); i++) {
        const char *symbol = strchr(PUYO_SYMBOLS, text[1 + i + i / WIDTH]);
        c->cells[i] = (gf_cell)(symbol ? strlen(PUYO_SYMBOLS) - strlen(symbol) : 0);
    }
    *steps = text + (size_t)HEIGHT * (WIDTH + 1) + 2;
    return true;
}

/* Changing the board and then playing it gives what playing it and then changing it gives. */
static bool commutes(void (*change)(gf_case *), gf_trial *trial, gf_case *related,
                     const gf_outcome *outcome) {
    change(related);
    const gf_outcome *other = gf_trial_solve(trial, related);
    if (!other)
        return true;
    gf_case theirs = {0};
    const char *my_steps = outcome->steps.data;
    const char *their_steps = other->steps.data;
    bool holds = strcmp(outcome->answer.data, other->answer.data) == 0;
    while (holds && next_board(related, &my_steps)) {
        change(related);
        holds = next_board(&theirs, &their_steps) &&
                memcmp(related->cells, theirs.cells, gf_area(related) * sizeof(gf_cell)) == 0;
    }
    gf_case_free(&theirs);
    return holds;
}

static bool mirror_symmetry(gf_trial *trial, gf_case *related, const gf_case *input,
                            const gf_outcome *outcome) {
    (void)input;
    return commutes(gf_case_mirror, trial, related, outcome);
}

static void rotate_colours(gf_case *c) {
    for (size_t i = 0; i < gf_area(c); i++)
        c->cells[i] = (gf_cell)(c->cells[i] ? c->cells[i] % COLOURS + 1 : 0);
}

static bool colour_permutation(gf_trial *trial, gf_case *related, const gf_case *input,
                               const gf_outcome *outcome) {
    (void)input;
    return commutes(rotate_colours, trial, related, outcome);
}

/* No puyo appears or changes column, and a colour loses none in a step or at least four. */
static bool conservation(gf_trial *trial, gf_case *related, const gf_case *input,
                         const gf_outcome *outcome) {
    (void)trial;
    board before = board_of_case(input);
    for (const char *steps = outcome->steps.data; next_board(related, &steps);) {
        board after = board_of_case(related);
        for (int colour = 0; colour < COLOURS; colour++) {
            int lost = count_cells(before.colour[colour]) - count_cells(after.colour[colour]);
            if (lost > 0 && lost < 4)
                return false;
            for (int x = 0; x < WIDTH; x++)
                if (__builtin_popcount(column_of(after.colour[colour], x)) >
                    __builtin_popcount(column_of(before.colour[colour], x)))
                    return false;
        }
        before = after;
    }
    return true;
}

static bool final_board_is_quiet(gf_trial *trial, gf_case *related, const gf_case *input,
                                 const gf_outcome *outcome) {
    (void)input;
    int boards = 0;
    for (const char *steps = outcome->steps.data; next_board(related, &steps);)
        boards++;
    const gf_outcome *other = boards > 0 ? gf_trial_solve(trial, related) : NULL;
    return !other || strcmp(other->answer.data, "0\n") == 0;
}

const gf_property puyo_properties[] = {
    {"mirror symmetry", mirror_symmetry},
    {"colour permutation", colour_permutation},
    {"conservation of cells", conservation},
    {"nothing pops on the final board", final_board_is_quiet},
    {0},
};
