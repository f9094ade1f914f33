/* Running the current input on a model in this process. */
#ifndef GRIDFUZZ_GAME_H
#define GRIDFUZZ_GAME_H

#include "modules/player.h"

/* Each does as the player's own, with the take-backs of a model that has an undo. */
void gf_play_move(gf_player *p, size_t index);
void gf_end_game(gf_player *p, size_t played);

/* `c` must be the current input. The game stops before a move that the model does not allow. */
void gf_run_game(gf_game *game, gf_module *module, gf_recording *views, const gf_case *c);

#endif
