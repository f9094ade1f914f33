/* The engine as a model. */
#include "bitboard.h"

#include <gridfuzz/model.h>

static position game;

void gridfuzz_start(const gf_input *input) {
    gf_grid board = gf_grid_of(input, "board");
    uint64_t discs[2] = {0};
    for (int i = 0; i < 64; i++) {
        discs[0] |= (uint64_t)(board.cells[i] == 'X') << i;
        discs[1] |= (uint64_t)(board.cells[i] == 'O') << i;
    }
    game = (position){.discs = {discs[0], discs[1]}};
}

void gridfuzz_moves(gf_move_list *moves) {
    for (uint64_t rest = legal_squares(&game); rest; rest &= rest - 1) {
        int square = __builtin_ctzll(rest);
        gf_add_move(moves, (int64_t[]){square / 8, square % 8});
    }
}

const char *gridfuzz_move_name(const int64_t *move) {
    static char name[3];
    name[0] = (char)('a' + move[1]);
    name[1] = (char)('1' + move[0]);
    return name;
}

void gridfuzz_step(const int64_t *move) {
    play(&game, (int)(8 * move[0] + move[1]));
    gf_expect((game.discs[0] & game.discs[1]) == 0, "no square has two discs");
}

void gridfuzz_undo(const int64_t *move) {
    take_back(&game, (int)(8 * move[0] + move[1]));
}

void gridfuzz_show(gf_view *view) {
    int32_t *cells = gf_show_cells(view, "board", 8, 8);
    const uint64_t discs[] = {game.discs[0], game.discs[1]};
    for (int i = 0; i < 64; i++)
        cells[i] = discs[0] >> i & 1 ? 'X' : discs[1] >> i & 1 ? 'O' : '.';
}
