/* The discs that X turns over by playing on a square of Othello's board: plainly, and on bitboards.
 */
#ifndef GRIDFUZZ_FLIPS_H
#define GRIDFUZZ_FLIPS_H

#include <stdint.h>

static inline uint64_t naive_flips(const int32_t *board, int square) {
    uint64_t flipped = 0;
    for (int way = 0; way < 9; way++) {
        int down = way / 3 - 1;
        int right = way % 3 - 1;
        uint64_t run = 0;
        for (int row = square / 8 + down, column = square % 8 + right;
             way != 4 && row >= 0 && row < 8 && column >= 0 && column < 8;
             row += down, column += right) {
            flipped |= board[8 * row + column] == 'X' ? run : 0;
            if (board[8 * row + column] != 'O')
                break;
            run |= (uint64_t)1 << (8 * row + column);
        }
    }
    return flipped;
}

static inline uint64_t shifted(uint64_t bits, int by) {
    return by > 0 ? bits << by : bits >> -by;
}

static inline uint64_t fast_flips(uint64_t own, uint64_t other, int square) {
    static const int ways[] = {1, -1, 7, -7, 8, -8, 9, -9};
    uint64_t flipped = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t inner = ways[i] % 8 == 0 ? other : other & 0x7E7E7E7E7E7E7E7E;
        uint64_t run = shifted((uint64_t)1 << square, ways[i]) & inner;
        for (int length = 1; length < 6; length++)
            run |= shifted(run, ways[i]) & inner;
        if (shifted(run, ways[i]) & own)
            flipped |= run;
    }
    return flipped;
}

#endif
