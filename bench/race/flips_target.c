/* What a user would write without gridfuzz: a libFuzzer target for flips/. The input is a bitboard
 * of each side, and a square. */
#include "flips/flips.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t discs[2];
    int32_t board[64];
    if (size <= sizeof discs)
        return 0;
    memcpy(discs, data, sizeof discs);
    discs[1] &= ~discs[0];
    for (int i = 0; i < 64; i++)
        board[i] = discs[0] >> i & 1 ? 'X' : discs[1] >> i & 1 ? 'O' : '.';
    int square = data[sizeof discs] % 64;
    if (naive_flips(board, square) != fast_flips(discs[0], discs[1], square))
        abort();
    return 0;
}
