/* The engine as a model. */
#include "bitboard.h"

#include <gridfuzz/model.h>

static position game;

void gridfuzz_start(const gf_input *input) {
    gf_grid board = gf_grid_of(input, "board");
    position given = {0};
    for (int i = 0; i < 64; i++) {
        given.discs[0] |= (uint64_t)(board.cells[i] == 'X') << i;
        given.discs[1] |= (uint64_t)(board.cells[i] == 'O') << i;
    }
    game = given;
}

void gridfuzz_step(const int64_t *move) {
    play(&game, (int)(8 * move[0] + move[1]));
}

void gridfuzz_show(gf_view *view) {
    int32_t *cells = gf_show_cells(view, "board", 8, 8);
    position now = game;
    for (int i = 0; i < 64; i++)
        cells[i] = now.discs[0] >> i & 1 ? 'X' : now.discs[1] >> i & 1 ? 'O' : '.';
}
