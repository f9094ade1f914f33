/* A board for making and studying cases. It is apart from the core, so that a fault there cannot
 * hide itself by misleading the generators.
 *
 * A set of cells is one 128-bit number: bit 16 * x + y is column x, y cells above the floor. */
#ifndef GRIDFUZZ_SIMS_PUYO_BOARD_H
#define GRIDFUZZ_SIMS_PUYO_BOARD_H

#include <gridfuzz/simulation.h>

enum { WIDTH = 6, HEIGHT = 12, COLOURS = 5, LANE = 16, LONGEST_CHAIN = 18 };

__extension__ typedef unsigned __int128 cells;

typedef struct {
    cells colour[COLOURS];
} board;

static inline cells cell_at(int x, int y) {
    return (cells)1 << (LANE * x + y);
}

static inline cells row_cells(int y) {
    return ((cells)0x10001 << 64 | 0x0001000100010001) << y;
}

static inline cells all_cells(void) {
    return row_cells(HEIGHT) - row_cells(0);
}

static inline cells column_cells(int x, int height) {
    return cell_at(x, height) - cell_at(x, 0);
}

static inline unsigned column_of(cells set, int x) {
    return (unsigned)(set >> LANE * x) & 0xFFFF;
}

/* Up to the highest cell, gaps included. */
static inline int height_of(cells set, int x) {
    return 31 - __builtin_clz(column_of(set, x) << 1 | 1);
}

static inline cells first_cell(cells set) {
    return set & -set;
}

static inline int index_of(cells cell) {
    return (uint64_t)cell ? __builtin_ctzll((uint64_t)cell)
                          : 64 + __builtin_ctzll((uint64_t)(cell >> 64));
}

static inline int count_cells(cells set) {
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}

static inline cells neighbours_of(cells set) {
    return (set << 1 | set >> 1 | set << LANE | set >> LANE) & all_cells();
}

static inline cells filled_cells(const board *b) {
    return b->colour[0] | b->colour[1] | b->colour[2] | b->colour[3] | b->colour[4];
}

static inline bool is_settled(cells filled) {
    return (filled & (filled + row_cells(0))) == 0;
}

board board_of_case(const gf_case *c);
void board_to_case(gf_case *c, const board *b);

/* One of the cells, or none if there are none. */
cells any_cell(gf_rng *rng, cells set);
/* The cells of `within` that are connected to `seed`. */
cells group_of(cells seed, cells within);
cells vanishing_among(cells one_colour);
cells vanishing_cells(const board *b);

void board_paint(board *b, cells set, int colour);
void board_clear(board *b, cells set);
void board_settle(board *b);
/* Opens a gap at each of the cells, lifting all above it. False if the board would overflow. */
bool board_lift(board *b, cells gaps);
bool board_step(board *b);
int board_depth(board b);

#endif
