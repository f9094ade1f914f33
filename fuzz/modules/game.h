/* Running the current input on a model in this process: its start, and each of its steps. */
#ifndef GRIDFUZZ_GAME_H
#define GRIDFUZZ_GAME_H

#include "input/moves.h"
#include "modules/case_reading.h"
#include "modules/recording.h"

typedef struct {
    gf_case_reading reading;
    const gf_domain *domain;
    gf_current_input *current;
    gf_move_space space;
    gf_move_set allowed;
    bool move_count_matters, moves_have_words;
    bool has_space;     /* of the current input */
    bool changed_moves; /* in the last gf_filter_moves */
} gf_game;

void gf_game_init(gf_game *game, const gf_domain *domain, gf_current_input *current);

/* For each, `c` must be the current input. This one takes its moves as they are. */
void gf_run_game(gf_game *game, gf_module *module, gf_recording *views, const gf_case *c);
/* This one stops before the first that is not legal. */
void gf_run_legal_moves(gf_game *game, gf_module *module, gf_recording *views, const gf_case *c);
/* This one makes them legal, as a gf_move_filter does, in `c` and in the current input. */
bool gf_filter_moves(gf_game *game, gf_module *module, gf_recording *views, gf_case *c,
                     gf_rng *rng);

#endif
