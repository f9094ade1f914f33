#include "record.h"

#include <stdio.h>

tsu_questions tsu_questions_after(const gf_case *c, size_t turn) {
    gf_rng rng = {turn};
    for (size_t i = 0; i < gf_area(c); i++)
        rng.state = rng.state * 7 + c->cells[i];
    tsu_questions asked = {.axis = gf_between(&rng, 1, TSU_COLOURS)};
    asked.child = gf_one_in(&rng, 4) ? asked.axis : gf_between(&rng, 1, TSU_COLOURS);
    asked.most = gf_one_in(&rng, 2) ? 3 : gf_between(&rng, 1, 2);
    asked.clears_hidden_garbage = gf_one_in(&rng, 2);
    if (turn < gf_move_count(c) && tsu_move_of(c, turn).child) {
        asked.axis = tsu_move_of(c, turn).axis;
        asked.child = tsu_move_of(c, turn).child;
    }
    return asked;
}

void tsu_add_field(gf_text *text, const tsu_field *f) {
    char *out = gf_text_extend(text, (size_t)TSU_ROWS * (TSU_COLUMNS + 1));
    for (int y = TSU_ROWS; y >= 1; y--) {
        for (int x = 1; x <= TSU_COLUMNS; x++)
            *out++ = f->cell[x][y];
        *out++ = '\n';
    }
}

static void record(gf_outcome *outcome, size_t turn, const char *what, gf_text *lines) {
    char label[64];
    if (turn == 0)
        snprintf(label, sizeof label, "the given field%s", what);
    else
        snprintf(label, sizeof label, "move %zu%s", turn, what);
    gf_outcome_step(outcome, label, lines->data, lines->size);
    gf_text_free(lines);
}

void tsu_record_turn(gf_outcome *outcome, size_t turn, const tsu_field *f, tsu_chain chain,
                     uint32_t placements, bool is_dead) {
    gf_text lines = {0};
    for (int x = 1; x <= TSU_COLUMNS; x++)
        gf_text_add(&lines, f->mark[x] ? "X" : ".", 1);
    gf_text_add(&lines, "\n", 1);
    tsu_add_field(&lines, f);
    record(outcome, turn, "", &lines);
    gf_text_printf(&lines, "steps %d\nscore %d\nall clear %d\ndead %d\nplacements %08x\n",
                   chain.steps, chain.score, chain.is_all_clear, is_dead, placements);
    record(outcome, turn, ", outcome", &lines);
    gf_text_printf(&outcome->answer, "%d %d\n", chain.steps, chain.score);
}

/* The field goes column by column, each from the floor, with X for a mark. */
void tsu_list_result(gf_text *list, const int move[3], const tsu_field *f, tsu_chain chain) {
    char columns[TSU_COLUMNS * (TSU_ROWS + 2)];
    char *out = columns;
    for (int x = 1; x <= TSU_COLUMNS; x++) {
        int top = TSU_ROWS;
        while (top > 0 && f->cell[x][top] == '.')
            top--;
        for (int y = 1; y <= top; y++)
            *out++ = f->cell[x][y];
        if (f->mark[x])
            *out++ = 'X';
        *out++ = x < TSU_COLUMNS ? '/' : '\n';
    }
    gf_text_printf(list, "%d %d %d: %d %d ", move[0], move[1], move[2], chain.steps, chain.score);
    gf_text_add(list, columns, (size_t)(out - columns));
}

void tsu_record_list(gf_outcome *outcome, size_t turn, const char *call, gf_text *list) {
    if (list->size == 0)
        gf_text_printf(list, "none\n");
    record(outcome, turn, call, list);
}
