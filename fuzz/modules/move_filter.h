/* Making the current input legal, by playing it on a model in this process. */
#ifndef GRIDFUZZ_MOVE_FILTER_H
#define GRIDFUZZ_MOVE_FILTER_H

#include "modules/player.h"

/* As a gf_move_filter does, in `c` and in the current input. `views` are then those of the game. */
bool gf_filter_moves(gf_game *game, gf_module *module, gf_recording *views, gf_case *c,
                     gf_filtering how, gf_rng *rng);

#endif
