/* What a user would write without gridfuzz: a libFuzzer target for examples/reversi. The input is a
 * bitboard of each side, and then a byte for each move. A move that is not legal is passed over. */
#include "bitboard.h"
#include "naive.c" /* NOLINT(bugprone-suspicious-include): for its board */

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int32_t disc_at(const position *p, int square) {
    return p->discs[0] >> square & 1 ? 'X' : p->discs[1] >> square & 1 ? 'O' : '.';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    position game = {0};
    if (size < sizeof game.discs)
        return 0;
    memcpy(game.discs, data, sizeof game.discs);
    game.discs[1] &= ~game.discs[0];
    for (int i = 0; i < 64; i++)
        board[i / 8][i % 8] = disc_at(&game, i);
    mover = 'X';
    for (size_t at = sizeof game.discs; at < size; at++) {
        const int64_t move[] = {data[at] / 8 % 8, data[at] % 8};
        if (!gridfuzz_legal(move))
            continue;
        gridfuzz_step(move);
        play(&game, data[at] % 64);
        for (int i = 0; i < 64; i++)
            if (board[i / 8][i % 8] != disc_at(&game, i))
                abort();
    }
    return 0;
}
