/* Choosing a legal move in the place of one that is not. Each is false if it finds none. */
#ifndef GRIDFUZZ_MOVE_CHOICE_H
#define GRIDFUZZ_MOVE_CHOICE_H

#include "modules/player.h"

/* How one game picks from lists. Uniform play seldom leaves a piece alone for long, or keeps to one
 * corner, so most games lean some way. */
typedef struct {
    enum {
        GF_ANY_MOVE,
        GF_FAVOURED_VALUES,
        GF_NEAR_EARLIER_MOVE,
        GF_ON_FROM_EARLIER_MOVE,
        GF_UNUSUAL_VALUES,
        GF_LEANINGS
    } leaning;
    int rivals; /* that a move is picked among */
    uint64_t salt;
    uint8_t listed[256]; /* how often each value has been, up to a few times */
} gf_play_style;

gf_play_style gf_draw_play_style(gf_rng *rng);
bool gf_draw_legal_move(gf_player *p, size_t index, gf_play_style *style, gf_rng *rng);
/* One that differs from it in a single value, by as little as can be. */
bool gf_find_similar_move(gf_player *p, size_t index, gf_rng *rng);

#endif
