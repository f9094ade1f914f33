/* Two players put marks on empty cells. With SUBJECT it is the subject, and else the reference.
 * Each goes wrong as the variable MISBEHAVIOUR says, mostly once X has the centre. */
#include "misbehave.h"

#include <gridfuzz/model.h>

#ifdef SUBJECT
static const bool is_subject = true;
#else
static const bool is_subject = false;
#endif

static char board[9];
static char mover;

static bool slips(const char *name) {
    return is_subject && board[4] == 'X' && misbehaves_by(name);
}

void gridfuzz_start(const gf_input *input) {
    gf_grid given = gf_grid_of(input, "board");
    for (int i = 0; i < 9; i++)
        board[i] = (char)given.cells[i];
    mover = 'X';
    if (!is_subject && (board[4] != '.' || misbehaves_by("rejects everything")))
        gf_reject("the centre is taken");
    if (is_subject && board[0] == 'O' && misbehaves_by("rejects a legal start"))
        gf_reject("the corner is taken");
}

void gridfuzz_moves(gf_move_list *moves) {
    for (int i = 8; i >= 0; i--)
        if (i == 8 && slips("missing move") ? false
                                            : board[i] == '.' || (i == 4 && slips("extra move")))
            gf_add_move(moves, (int64_t[]){i / 3, i % 3});
    if (is_subject ? slips("move off the board") : misbehaves_by("move outside its limits"))
        gf_add_move(moves, (int64_t[]){0, 3});
}

const char *gridfuzz_move_name(const int64_t *move) {
    static char name[3];
    name[0] = (char)((slips("wrong name") ? 'A' : 'a') + move[1]);
    name[1] = (char)('1' + move[0]);
    return misbehaves_by("long name") ? "a name that is longer than any may be" : name;
}

void gridfuzz_step(const int64_t *move) {
    board[3 * move[0] + move[1]] = mover;
    mover = (char)('X' + 'O' - mover);
    gf_expect(!slips("broken property"), "<all> is well");
    gf_expect(is_subject || board[8] != 'X' || !misbehaves_by("the reference's turn"),
              "<all> is well");
    gf_expect(is_subject || board[4] != 'X' || !misbehaves_by("broken property of the reference"),
              "the reference is well");
    if (misbehaves_by("rejects a move"))
        gf_reject("too late");
}

void gridfuzz_undo(const int64_t *move) {
    if (!slips("bad undo"))
        mover = (char)('X' + 'O' - mover);
    board[3 * move[0] + move[1]] = '.';
}

void gridfuzz_show(gf_view *view) {
    char *cells = gf_show_chars(view, "board", 3, 3);
    uint64_t taken = 0;
    for (int i = 0; i < 9; i++) {
        cells[i] = (char)(i == 0 && slips("wrong cell") ? '?' : board[i]);
        taken |= (uint64_t)(board[i] != '.') << i;
    }
    gf_show_bits(view, "taken", taken | (uint64_t)slips("wrong bits") << 63);
    gf_show_text(view, "turn",
                 slips("wrong text") ? "\"nobody\"\n"
                 : mover == 'X'      ? "X moves"
                                     : "O moves");
}
