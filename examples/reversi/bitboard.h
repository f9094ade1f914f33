/* A Reversi engine. Square 8 * row + column is that bit of a word. */
#ifndef BITBOARD_H
#define BITBOARD_H

#include <stdint.h>

typedef struct {
    uint64_t discs[2];
    int mover;
    int played;
    uint64_t flipped[64]; /* by each move so far */
} position;

uint64_t legal_squares(const position *p);
void play(position *p, int square);
void take_back(position *p, int square);

#endif
