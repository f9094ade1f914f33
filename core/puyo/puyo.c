/* The public Puyo calls: each hands over to its back end's kernel. */
#include "backend.h"

bool gf_puyo_parse(const gf_core *core, gf_puyo_board *board, const char text[GF_PUYO_TEXT_SIZE]) {
    return core->puyo->parse(board, text);
}

void gf_puyo_print(const gf_core *core, char text[GF_PUYO_TEXT_SIZE], const gf_puyo_board *board) {
    core->puyo->print(text, board);
}

bool gf_puyo_step(const gf_core *core, gf_puyo_board *board) {
    return core->puyo->step(board);
}

int gf_puyo_chain(const gf_core *core, gf_puyo_board *board) {
    return core->puyo->chain(board);
}

void gf_puyo_batch(const gf_core *core, uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    core->puyo->batch(steps, boards, count);
}
