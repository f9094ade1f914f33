#include "board.h"

/* A column is gathered in one word, with HEIGHT bits for each colour. Marking cells in memory is
 * several times as slow under MSan. */
board board_of_case(const gf_case *c) {
    board b = {{0}};
    for (int x = 0; x < WIDTH; x++) {
        uint64_t column = 0;
        for (int row = 0; row < HEIGHT; row++)
            column = column << 1 | (uint64_t)1 << HEIGHT * c->cells[row * WIDTH + x] >> HEIGHT;
        for (int colour = 0; colour < COLOURS; colour++, column >>= HEIGHT)
            b.colour[colour] |= (cells)(column & ((1 << HEIGHT) - 1)) << LANE * x;
    }
    return b;
}

void board_to_case(gf_case *c, const board *b) {
    gf_case_reset(c, HEIGHT, WIDTH);
    for (int colour = 0; colour < COLOURS; colour++)
        for (int x = 0; x < WIDTH; x++)
            for (unsigned rest = column_of(b->colour[colour], x); rest; rest &= rest - 1)
                *gf_at(c, HEIGHT - 1 - __builtin_ctz(rest), x) = (gf_cell)(colour + 1);
}

cells any_cell(gf_rng *rng, cells set) {
    for (int skipped = gf_below(rng, count_cells(set)); skipped > 0; skipped--)
        set &= set - 1;
    return first_cell(set);
}

cells group_of(cells seed, cells within) {
    for (cells before = 0; seed != before; seed |= neighbours_of(seed) & within)
        before = seed;
    return seed;
}

cells vanishing_among(cells set) {
    cells up = set >> 1;
    cells down = set << 1;
    cells left = set << LANE;
    cells right = set >> LANE;
    cells straight = set & ((up & down) | (left & right));
    cells bent = set & (up | down) & (left | right);
    cells heart = (straight & bent) | ((straight | bent) & neighbours_of(straight | bent));
    return heart | (neighbours_of(heart) & set);
}

cells vanishing_cells(const board *b) {
    cells all = 0;
    for (int colour = 0; colour < COLOURS; colour++)
        all |= vanishing_among(b->colour[colour]);
    return all;
}

void board_clear(board *b, cells set) {
    for (int colour = 0; colour < COLOURS; colour++)
        b->colour[colour] &= ~set;
}

void board_paint(board *b, cells set, int colour) {
    board_clear(b, set);
    b->colour[colour] |= set;
}

void board_settle(board *b) {
    for (cells filled; !is_settled(filled = filled_cells(b));) {
        cells falling = filled & (filled + row_cells(0));
        for (int colour = 0; colour < COLOURS; colour++)
            b->colour[colour] = (b->colour[colour] & ~falling) | (b->colour[colour] & falling) >> 1;
    }
}

bool board_lift(board *b, cells gaps) {
    for (; gaps; gaps &= gaps - 1) {
        cells gap = first_cell(gaps);
        cells lifted = cell_at(index_of(gap) / LANE, HEIGHT) - gap;
        if (filled_cells(b) & lifted & row_cells(HEIGHT - 1))
            return false;
        for (int colour = 0; colour < COLOURS; colour++)
            b->colour[colour] += b->colour[colour] & lifted;
    }
    return true;
}

bool board_step(board *b) {
    cells vanishing = vanishing_cells(b);
    if (vanishing) {
        board_clear(b, vanishing);
        board_settle(b);
    }
    return vanishing != 0;
}

int board_depth(board b) {
    int depth = 0;
    while (board_step(&b))
        depth++;
    return depth;
}
