#include "bitboard.h"

static uint64_t shift(uint64_t bits, int by) {
    return by > 0 ? bits << by : bits >> -by;
}

static const int ways[] = {-9, -8, -7, -1, 1, 7, 8, 9};

/* A run that goes sideways cannot hold a disc of the outer columns, so it never wraps around. */
static uint64_t run_from(uint64_t starts, uint64_t others, int by) {
    others &= by == 8 || by == -8 ? ~(uint64_t)0 : 0x7E7E7E7E7E7E7E7E;
    uint64_t run = shift(starts, by) & others;
    for (int i = 0; i < 5; i++)
        run |= shift(run, by) & others;
    return run;
}

static uint64_t flips(uint64_t move, uint64_t own, uint64_t others, int by) {
    uint64_t run = run_from(move, others, by);
    return shift(run, by) & own ? run : 0;
}

uint64_t legal_squares(const position *p) {
    uint64_t ends = 0;
    for (int way = 0; way < 8; way++)
        ends |= shift(run_from(p->discs[p->mover], p->discs[!p->mover], ways[way]), ways[way]);
    return ends & ~(p->discs[0] | p->discs[1]);
}

void play(position *p, int square) {
    uint64_t move = (uint64_t)1 << square;
    uint64_t flipped = 0;
    for (int i = 0; i < 8; i++)
        flipped |= flips(move, p->discs[p->mover], p->discs[!p->mover], ways[i]);
    p->discs[p->mover] |= move | flipped;
    p->mover = !p->mover;
    p->discs[p->mover] &= ~flipped;
    p->flipped[p->played++] = flipped;
}

void take_back(position *p, int square) {
    uint64_t flipped = p->flipped[--p->played];
    p->discs[p->mover] |= flipped;
    p->mover = !p->mover;
    p->discs[p->mover] &= ~((uint64_t)1 << square | flipped);
}
