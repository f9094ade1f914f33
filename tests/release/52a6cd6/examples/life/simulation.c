/* Life for the harness. Generators, mutators, features and shrinking are the generic ones. */
#include "life.h"

#include <gridfuzz/simulation.h>

#include <stdlib.h>

const gf_simulation *life_simulation(void);

enum { GENERATIONS = 2 }; /* its place in the header */

static void solve_naively(gf_outcome *outcome, const gf_case *input) {
    gf_case grid = {0};
    gf_case_copy(&grid, input);
    uint8_t *now = gf_alloc(gf_area(input));
    uint8_t *next = gf_alloc(gf_area(input));
    for (int64_t left = input->header[GENERATIONS]; left > 0; left--) {
        for (size_t i = 0; i < gf_area(input); i++)
            now[i] = (uint8_t)grid.cells[i];
        life_naive(next, now, input->rows, input->columns);
        for (size_t i = 0; i < gf_area(input); i++)
            grid.cells[i] = next[i];
    }
    gf_text_grid(&outcome->answer, &grid, ".#");
    gf_case_free(&grid);
    free(now);
    free(next);
}

static void solve_with_bits(gf_outcome *outcome, const gf_case *input) {
    uint64_t *words = gf_alloc((size_t)input->rows * sizeof *words);
    for (int row = 0; row < input->rows; row++) {
        words[row] = 0;
        for (int column = 0; column < input->columns; column++)
            words[row] |= (uint64_t)*gf_at(input, row, column) << column;
    }
    for (int64_t left = input->header[GENERATIONS]; left > 0; left--)
        life_bits(words, input->rows, input->columns);
    for (int row = 0; row < input->rows; row++) {
        for (int column = 0; column < input->columns; column++)
            gf_text_add(&outcome->answer, words[row] >> column & 1 ? "#" : ".", 1);
        gf_text_add(&outcome->answer, "\n", 1);
    }
    free(words);
}

const gf_simulation *life_simulation(void) {
    static const char *const cells[] = {".", "#", NULL};
    static const gf_implementation implementations[] = {{.name = "bits", .solve = solve_with_bits},
                                                        {0}};
    static const gf_simulation life = {
        .name = "life",
        .summary = "Conway's Game of Life after G generations",
        .shape = {.header = {{.name = "R", .min = 1, .max = 40},
                             {.name = "C", .min = 1, .max = 64},
                             {.name = "G", .min = 1, .max = 8}},
                  .rows = "R",
                  .columns = "C",
                  .cells = cells,
                  .clock = "G"},
        .reference = solve_naively,
        .implementations = implementations,
    };
    return &life;
}
