/* Searching for a shorter game that fails alike, where dropping moves alone makes it illegal. */
#ifndef GRIDFUZZ_SHORTER_GAMES_H
#define GRIDFUZZ_SHORTER_GAMES_H

#include "input/shrink.h"

bool gf_shorten_game(gf_shrinker *shrinker);

#endif
