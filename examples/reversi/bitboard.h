/* A Reversi engine. Square 8 * row + column is that bit of a word. */
#ifndef BITBOARD_H
#define BITBOARD_H

#include <stdint.h>

typedef struct {
    uint64_t discs[2];
    int mover;
} position;

void play(position *p, int square);

#endif
