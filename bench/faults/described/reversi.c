/* examples/reversi on bitboards, with lists and caches that a game can outgrow. */
#include "faults.h"

#include <gridfuzz/model.h>

typedef struct {
    uint64_t discs[2];
    int moves, last_row, same_row;
    int last_use[4]; /* of each quarter of the board */
} position;

static position game;

void gridfuzz_start(const gf_input *input) {
    gf_grid board = gf_grid_of(input, "board");
    game = (position){.last_row = -1};
    for (int i = 0; i < 64; i++)
        if (board.cells[i] != '.')
            game.discs[board.cells[i] == 'O'] |= (uint64_t)1 << i;
}

static uint64_t enclosed(int row, int column, int down, int right) {
    uint64_t run = 0;
    for (row += down, column += right; row >= 0 && row < 8 && column >= 0 && column < 8;
         row += down, column += right) {
        uint64_t square = (uint64_t)1 << (8 * row + column);
        if (!(game.discs[1 - game.moves % 2] & square))
            return game.discs[game.moves % 2] & square ? run : 0;
        run |= square;
    }
    return 0;
}

void gridfuzz_step(const int64_t *move) {
    int row = (int)move[0];
    int column = (int)move[1];
    int *last_use = &game.last_use[row / 4 * 2 + column / 4];
    uint64_t flipped = 0;
    for (int way = 0, found = 0; way < 9 && !(HAS(eight_ways) && found == 7); way++) {
        uint64_t run = way == 4 ? 0 : enclosed(row, column, way / 3 - 1, way % 3 - 1);
        found += run != 0;
        flipped |= run;
    }
    game.same_row = row == game.last_row ? game.same_row + 1 : 0;
    if ((HAS(sixteen_flips) && __builtin_popcountll(flipped) == 16) ||
        (HAS(same_row_five_times) && game.same_row == 4) ||
        (HAS(quiet_quarter) && game.moves - *last_use >= 20))
        flipped = 0;
    game.discs[game.moves % 2] |= flipped | (uint64_t)1 << (8 * row + column);
    game.discs[1 - game.moves % 2] &= ~flipped;
    if (HAS(even_score_at_the_end) && __builtin_popcountll(game.discs[0]) == 32 &&
        __builtin_popcountll(game.discs[1]) == 32)
        game.discs[0] = game.discs[1] = 0;
    game.last_row = row;
    *last_use = ++game.moves;
}

void gridfuzz_show(gf_view *view) {
    int32_t *cells = gf_show_cells(view, "board", 8, 8);
    for (int i = 0; i < 64; i++)
        cells[i] = game.discs[0] >> i & 1 ? 'X' : game.discs[1] >> i & 1 ? 'O' : '.';
}
