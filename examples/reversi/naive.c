/* Reversi, cell by cell. X moves first, and a side that has no move ends the game. */
#include <gridfuzz/model.h>

static int32_t board[8][8];
static int32_t mover;

static bool holds(int row, int column, int32_t disc) {
    return row >= 0 && row < 8 && column >= 0 && column < 8 && board[row][column] == disc;
}

/* How many of the other side's discs a move would enclose in one direction. */
static int enclosed(int row, int column, int down, int right) {
    int count = 0;
    while (holds(row + (count + 1) * down, column + (count + 1) * right, 'X' + 'O' - mover))
        count++;
    return holds(row + (count + 1) * down, column + (count + 1) * right, mover) ? count : 0;
}

void gridfuzz_start(const gf_input *input) {
    gf_grid given = gf_grid_of(input, "board");
    for (int i = 0; i < 64; i++)
        board[i / 8][i % 8] = given.cells[i];
    mover = 'X';
}

bool gridfuzz_legal(const int64_t *move) {
    int row = (int)move[0];
    int column = (int)move[1];
    for (int way = 0; way < 9 && board[row][column] == '.'; way++)
        if (enclosed(row, column, way / 3 - 1, way % 3 - 1) > 0)
            return true;
    return false;
}

void gridfuzz_moves(gf_move_list *moves) {
    for (int i = 0; i < 64; i++) {
        const int64_t move[] = {i / 8, i % 8};
        if (gridfuzz_legal(move))
            gf_add_move(moves, move);
    }
}

void gridfuzz_step(const int64_t *move) {
    int row = (int)move[0];
    int column = (int)move[1];
    for (int way = 0; way < 9; way++) {
        int down = way / 3 - 1;
        int right = way % 3 - 1;
        for (int i = enclosed(row, column, down, right); i > 0; i--)
            board[row + i * down][column + i * right] = mover;
    }
    board[row][column] = mover;
    mover = 'X' + 'O' - mover;
}

void gridfuzz_show(gf_view *view) {
    int32_t *cells = gf_show_cells(view, "board", 8, 8);
    for (int i = 0; i < 64; i++)
        cells[i] = board[i / 8][i % 8];
}
