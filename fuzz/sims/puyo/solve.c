/* Putting a Puyo case to the reference and to the core. */
#include "puyo.h"

#include "backends.h"
#include "reference.h"
#include <gridfuzz/puyo.h>

#include <stdlib.h>
#include <string.h>

/* One more than any board can take, so that a core that never stops is caught and not waited for.
 */
enum { TOO_MANY_STEPS = 19 };

/* printf would be much of the cost of a case. Counts outside 0 to 99 come out as "??". */
static size_t write_count(char *out, int count) {
    size_t size = 0;
    bool sane = count >= 0 && count < 100;
    if (count >= 10 || !sane)
        out[size++] = (char)(sane ? '0' + count / 10 : '?');
    out[size++] = (char)(sane ? '0' + count % 10 : '?');
    out[size++] = '\n';
    return size;
}

static void record_step(gf_outcome *outcome, int step, const char *text) {
    char label[16] = "step ";
    label[4 + write_count(label + 5, step)] = '\0';
    gf_outcome_step(outcome, label, text, GF_PUYO_TEXT_SIZE);
}

static void record_end(gf_outcome *outcome, int steps, const char *text) {
    char count[4];
    gf_outcome_step(outcome, "final board", text, GF_PUYO_TEXT_SIZE);
    gf_text_add(&outcome->answer, count, write_count(count, steps));
}

static const char *lines_of(char *text, char board[PUYO_ROWS][PUYO_COLUMNS]) {
    for (size_t row = 0; row < PUYO_ROWS; row++) {
        memcpy(text + row * (PUYO_COLUMNS + 1), board[row], PUYO_COLUMNS);
        text[row * (PUYO_COLUMNS + 1) + PUYO_COLUMNS] = '\n';
    }
    return text;
}

void puyo_solve_reference(gf_outcome *outcome, const gf_case *input) {
    char board[PUYO_ROWS][PUYO_COLUMNS];
    char text[GF_PUYO_TEXT_SIZE];
    for (int row = 0; row < PUYO_ROWS; row++)
        for (int column = 0; column < PUYO_COLUMNS; column++)
            board[row][column] = PUYO_SYMBOLS[*gf_at(input, row, column)];
    int steps = 0;
    while (reference_puyo_step(board))
        record_step(outcome, ++steps, lines_of(text, board));
    record_end(outcome, steps, lines_of(text, board));
}

static void report_count(gf_outcome *outcome, const char *route, int steps) {
    char count[4];
    gf_outcome_route(outcome, route, count, write_count(count, steps));
}

static void report_unless(gf_outcome *outcome, bool holds, const char *route, const char *what) {
    if (!holds)
        gf_outcome_route(outcome, route, what, strlen(what));
}

/* The case itself chooses which byte to spoil and how, so a failure repeats. */
static bool refuses_spoilt_text(const gf_core *core, gf_rng *rng, char *text,
                                gf_puyo_board *board) {
    char *byte = text + gf_below(rng, GF_PUYO_TEXT_SIZE);
    char spoilt =
        (char)(*byte ^ (gf_one_in(rng, 2) ? 1 << gf_below(rng, 8) : gf_between(rng, 1, 255)));
    *byte = (char)(*byte != '\n' && strchr(PUYO_SYMBOLS, spoilt) ? '\n' : spoilt);
    return !gf_puyo_parse(core, board, text);
}

static bool has_clean_margins(const gf_puyo_board *board) {
    unsigned stray = 0;
    for (int k = 0; k < 3; k++)
        for (int x = 0; x < 8; x++)
            stray |= x < PUYO_COLUMNS ? board->planes[k][x] >> PUYO_ROWS : board->planes[k][x];
    return stray == 0;
}

/* Mostly a few vectors' worth; now and then enough to fill any queue, or to wrap a narrow index. */
static size_t pick_batch_length(gf_rng *rng) {
    int roll = gf_below(rng, 1024);
    if (roll < 16)
        return (size_t)(roll == 0 ? gf_between(rng, 4000, 8300) : gf_between(rng, 100, 1100));
    return (size_t)gf_below(rng, roll < 384 ? 100 : 35);
}

/* A batch is made of the case's own boards, from every point of its chain, so it mixes depths and
 * needs nothing but the case to repeat. Its arrays end with their memory, at any alignment. */
static void try_batch(gf_outcome *outcome, const gf_core *core, gf_rng *rng,
                      const gf_puyo_board *history, int steps) {
    static const gf_puyo_board empty;
    size_t length = pick_batch_length(rng);
    size_t skew = (size_t)gf_below(rng, 32);
    int starts = gf_one_in(rng, 3) ? gf_between(rng, 1, steps + 1) : steps + 2;
    uint16_t *board_memory = gf_alloc(skew * sizeof(uint16_t) + length * sizeof empty);
    uint8_t *count_memory = gf_alloc(skew + length);
    uint8_t *expected = gf_alloc(length);
    gf_puyo_board *boards = (gf_puyo_board *)(board_memory + skew);
    uint8_t *counts = count_memory + skew;
    for (size_t i = 0; i < length; i++) {
        int start = gf_below(rng, starts);
        boards[i] = start <= steps ? history[start] : empty;
        expected[i] = (uint8_t)(start <= steps ? steps - start : 0);
    }
    memset(counts, UINT8_MAX, length);
    gf_puyo_batch(core, counts, boards, length);
    for (size_t i = 0; i < length && outcome->route.size == 0; i++) {
        if (counts[i] == expected[i])
            continue;
        gf_text what = {0};
        gf_text_printf(&what, "board %zu\nof a batch of %zu\ngot %d steps, not %d\n", i + 1, length,
                       counts[i], expected[i]);
        gf_outcome_route(outcome, "batch call's count", what.data, what.size);
        gf_text_free(&what);
    }
    free(expected);
    free(count_memory);
    free(board_memory);
}

/* The text and the board have exactly their size, so that a sanitizer sees a load that strays. */
void puyo_solve_core(gf_outcome *outcome, const gf_case *input) {
    const gf_core *core = backend_named(outcome->solver);
    char *text = gf_alloc(GF_PUYO_TEXT_SIZE);
    gf_puyo_board *board = gf_alloc(sizeof *board);
    gf_text_grid(&outcome->answer, input, PUYO_SYMBOLS);
    memcpy(text, outcome->answer.data, GF_PUYO_TEXT_SIZE);
    outcome->answer.size = 0;

    gf_puyo_board history[TOO_MANY_STEPS + 1];
    bool parsed = gf_puyo_parse(core, board, text);
    int steps = 0;
    for (history[0] = *board; steps < TOO_MANY_STEPS && gf_puyo_step(core, board);) {
        history[++steps] = *board;
        gf_puyo_print(core, text, board);
        record_step(outcome, steps, text);
    }
    gf_puyo_print(core, text, board);
    record_end(outcome, steps, text);
    report_unless(outcome, parsed, "parsing of the good text", "refused\n");
    report_unless(outcome, has_clean_margins(&history[0]) && has_clean_margins(board),
                  "margin of the board", "not zero\n");

    gf_rng rng = {0};
    for (size_t i = 0; i < gf_area(input); i++)
        rng.state = rng.state * 7 + input->cells[i];
    if (steps < TOO_MANY_STEPS) {
        *board = history[0];
        report_count(outcome, "chain call's count", gf_puyo_chain(core, board));
        report_unless(outcome, memcmp(board, &history[steps], sizeof *board) == 0,
                      "chain call's final board", "not the last step's\n");
        try_batch(outcome, core, &rng, history, steps);
    }
    report_unless(outcome, refuses_spoilt_text(core, &rng, text, board), "parsing of a spoilt text",
                  "accepted\n");
    free(board);
    free(text);
}
