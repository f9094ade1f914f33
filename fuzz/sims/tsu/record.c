/* A turn has dozens of lines for each back end, and printf would take longer over them than the
 * core does. Each put_ function writes at `out`, and returns where it has ended. */
#include "record.h"

#include <string.h>

enum { FIELD_TEXT_SIZE = TSU_ROWS * (TSU_COLUMNS + 1) };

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

static char *put_text(char *out, const char *text) {
    while (*text)
        *out++ = *text++;
    return out;
}

static char *put_number(char *out, uint32_t number, char after) {
    char *end = out + 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > out; number /= 10)
        *--digit = (char)('0' + number % 10);
    *end = after;
    return end + 1;
}

static char *put_hex(char *out, uint32_t number) {
    for (int shift = 28; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[number >> shift & 0xF];
    return out;
}

static char *put_chain(char *out, tsu_chain chain, char after) {
    return put_number(put_number(out, (uint32_t)chain.steps, ' '), (uint32_t)chain.score, after);
}

static char *put_rows(char *out, const tsu_field *f) {
    for (int y = TSU_ROWS; y >= 1; y--) {
        for (int x = 1; x <= TSU_COLUMNS; x++)
            *out++ = f->cell[x][y];
        *out++ = '\n';
    }
    return out;
}

/* Each column goes from the floor to its highest puyo, with X for a mark. */
static char *put_columns(char *out, const tsu_field *f) {
    for (int x = 1; x <= TSU_COLUMNS; x++) {
        int top = TSU_ROWS;
        while (top > 0 && f->cell[x][top] == '.')
            top--;
        memcpy(out, &f->cell[x][1], TSU_ROWS); /* a fixed size is the quickest to copy */
        out += top;
        if (f->mark[x])
            *out++ = 'X';
        *out++ = x < TSU_COLUMNS ? '/' : '\n';
    }
    return out;
}

static char *put_result(char *out, const int move[3], const tsu_field *f, tsu_chain chain) {
    for (int i = 0; i < 3; i++)
        out = put_number(out, (uint32_t)move[i], i < 2 ? ' ' : ':');
    *out++ = ' ';
    return put_columns(put_chain(out, chain, ' '), f);
}

void tsu_add_field(gf_text *text, const tsu_field *f) {
    put_rows(gf_text_extend(text, FIELD_TEXT_SIZE), f);
}

static void record(gf_outcome *outcome, size_t turn, const char *what, const char *lines,
                   const char *end) {
    char label[64];
    char *out = put_text(label, turn == 0 ? "the given field" : "move ");
    if (turn > 0)
        out = put_number(out, (uint32_t)turn, '\0') - 1;
    *put_text(out, what) = '\0';
    gf_outcome_step(outcome, label, lines, (size_t)(end - lines));
}

void tsu_record_turn(gf_outcome *outcome, size_t turn, const tsu_field *f, tsu_chain chain,
                     uint32_t placements, bool is_dead) {
    char lines[2 * FIELD_TEXT_SIZE];
    char *out = lines;
    for (int x = 1; x <= TSU_COLUMNS; x++)
        *out++ = f->mark[x] ? 'X' : '.';
    *out++ = '\n';
    record(outcome, turn, "", lines, put_rows(out, f));

    out = put_number(put_text(lines, "steps "), (uint32_t)chain.steps, '\n');
    out = put_number(put_text(out, "score "), (uint32_t)chain.score, '\n');
    out = put_number(put_text(out, "all clear "), chain.is_all_clear, '\n');
    out = put_number(put_text(out, "dead "), is_dead, '\n');
    out = put_hex(put_text(out, "placements "), placements);
    *out++ = '\n';
    record(outcome, turn, ", outcome", lines, out);

    gf_text_add(&outcome->answer, lines, (size_t)(put_chain(lines, chain, '\n') - lines));
}

void tsu_record_sega(gf_outcome *outcome, size_t turn, const tsu_field *f, tsu_chain chain) {
    char line[LONGEST_LINE];
    record(outcome, turn, ", by SEGA's rule", line, put_result(line, (int[]){0, 0, 0}, f, chain));
}

void tsu_list_result(tsu_list *list, const int move[3], const tsu_field *f, tsu_chain chain) {
    list->size = (size_t)(put_result(list->lines + list->size, move, f, chain) - list->lines);
}

void tsu_record_list(gf_outcome *outcome, size_t turn, const char *call, const tsu_list *list) {
    static const char none[] = "none\n";
    if (list->size == 0)
        record(outcome, turn, call, none, none + strlen(none));
    else
        record(outcome, turn, call, list->lines, list->lines + list->size);
}
