/* Holding a model's undo to its own earlier views. What is taken back goes by the moves and not by
 * their places, so a failure stays when other moves are dropped. Each leaves the model as it was.
 */
#ifndef GRIDFUZZ_TAKE_BACK_H
#define GRIDFUZZ_TAKE_BACK_H

#include "modules/player.h"

/* Before some moves, another is played and taken back. */
void gf_try_another_move(gf_player *p, size_t index);
/* After some, the last one or the last few are taken back, and played again. */
void gf_take_back_some(gf_player *p, size_t played);
/* A game ends with all of that for its last move, and is then taken back to its start. */
void gf_take_back_all(gf_player *p, size_t played);

#endif
