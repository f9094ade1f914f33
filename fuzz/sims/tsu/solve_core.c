/* Putting a Tsu case to the core. Every buffer has exactly its size, so that a sanitizer sees an
 * access that strays. */
#include "record.h"

#include "backends.h"
#include <gridfuzz/tsu.h>

#include <stdlib.h>
#include <string.h>

_Static_assert(GF_TSU_MOST_CHILDREN <= (int)MOST_RESULTS && GF_TSU_MOST_TRIALS <= (int)MOST_RESULTS,
               "a list holds the results of any call");

typedef struct {
    gf_outcome *outcome;
    const gf_core *core;
    gf_tsu_field *field;
    gf_tsu_result *children, *trials;
    char *text;
    gf_tsu_field shown; /* the field after the latest turn */
    tsu_field plain;    /* the same, as the reference holds a field */
    const char *broken; /* a promise of the core's that the records do not show */
} job;

static bool same_column(const gf_tsu_field *a, const gf_tsu_field *b, int x) {
    return ((a->planes[0][x] ^ b->planes[0][x]) | (a->planes[1][x] ^ b->planes[1][x]) |
            (a->planes[2][x] ^ b->planes[2][x])) == 0;
}

static bool has_clean_margin(const gf_tsu_field *field) {
    unsigned stray = field->marks >> TSU_COLUMNS;
    for (int x = 0; x < 8; x++)
        stray |= (unsigned)(field->planes[0][x] | field->planes[1][x] | field->planes[2][x]) >>
                 (x < TSU_COLUMNS ? TSU_ROWS : 0);
    return stray == 0;
}

/* Most fields differ in a column or two from the one last shown, so only those are converted. */
static tsu_field plain_field(job *j, const gf_tsu_field *field) {
    tsu_field f = j->plain;
    for (int x = 0; x < TSU_COLUMNS; x++) {
        f.mark[x + 1] = field->marks >> x & 1;
        if (same_column(field, &j->shown, x))
            continue;
        for (int y = 0; y < TSU_ROWS; y++)
            f.cell[x + 1][y + 1] = (TSU_SYMBOLS "?")[gf_tsu_at(field, x, y)];
    }
    if (!has_clean_margin(field))
        j->broken = "margin of a field";
    return f;
}

static tsu_chain plain_chain(gf_tsu_chain chain, const gf_tsu_field *field) {
    return (tsu_chain){(int)chain.steps, (int)chain.score,
                       chain.steps > 0 && gf_tsu_is_empty(field)};
}

static tsu_chain play(const job *j, gf_tsu_field *field, const gf_case *input, size_t turn) {
    tsu_move move = turn ? tsu_move_of(input, turn - 1) : (tsu_move){0};
    if (move.child)
        gf_tsu_place(field, move.column - 1, move.rotation, (gf_tsu_cell)move.axis,
                     (gf_tsu_cell)move.child);
    else if (move.axis)
        gf_tsu_drop(field, move.column - 1, (gf_tsu_cell)move.axis);
    return plain_chain(gf_tsu_resolve(j->core, field), field);
}

/* As a caller asks for them. Any other bit stays where it is, and shows. */
static uint32_t plain_placements(uint32_t given) {
    uint32_t plain = 0;
    for (int rotation = 0; rotation < 4; rotation++) {
        for (int x = 0; x < TSU_COLUMNS; x++) {
            plain |= (uint32_t)((given & GF_TSU_PLACEMENT(x, rotation)) != 0) << (8 * rotation + x);
            given &= ~GF_TSU_PLACEMENT(x, rotation);
        }
    }
    return plain | given;
}

static void record_results(job *j, size_t turn, const gf_tsu_result *results, int count) {
    bool are_trials = results == j->trials;
    tsu_list list;
    list.size = 0;
    if (count > (are_trials ? GF_TSU_MOST_TRIALS : GF_TSU_MOST_CHILDREN)) {
        j->broken = "count of results";
        count = 0;
    }
    for (const gf_tsu_result *r = results; r < results + count; r++) {
        tsu_field f = plain_field(j, &r->field);
        const int move[] = {r->column + 1, are_trials ? r->colour : r->rotation,
                            are_trials ? r->count : gf_tsu_is_dead(&r->field)};
        tsu_list_result(&list, move, &f, plain_chain(r->chain, &r->field));
        if (r->field.clears_hidden_garbage != j->field->clears_hidden_garbage)
            j->broken = "rule of a result";
    }
    tsu_record_list(j->outcome, turn, are_trials ? ", probe" : ", expand", &list);
}

static void take_turn(job *j, const gf_case *input, size_t turn) {
    gf_tsu_field *field = j->field;
    gf_tsu_field sega = *field;
    sega.clears_hidden_garbage = true;
    tsu_chain chain = play(j, field, input, turn);
    j->plain = plain_field(j, field);
    j->shown = *field;
    tsu_record_turn(j->outcome, turn, &j->plain, chain,
                    plain_placements(gf_tsu_placements(j->core, field)), gf_tsu_is_dead(field));

    chain = play(j, &sega, input, turn);
    tsu_field f = plain_field(j, &sega);
    tsu_record_sega(j->outcome, turn, &f, chain);

    tsu_questions asked = tsu_questions_after(input, turn);
    field->clears_hidden_garbage = asked.clears_hidden_garbage;
    record_results(j, turn, j->children,
                   gf_tsu_expand(j->core, j->children, field, (gf_tsu_cell)asked.axis,
                                 (gf_tsu_cell)asked.child));
    record_results(j, turn, j->trials, gf_tsu_probe(j->core, j->trials, field, asked.most));
    field->clears_hidden_garbage = false;
}

/* No legal move reaches a full column, but a player's nuisance does. */
static void overfill(job *j) {
    gf_tsu_field full = *j->field;
    full.marks = 0;
    for (int i = 0; i <= TSU_ROWS; i++)
        gf_tsu_drop(&full, 0, GF_TSU_GARBAGE);
    if (full.marks || gf_tsu_height(&full, 0) != TSU_ROWS)
        j->broken = "garbage on a full column";
}

/* The case itself chooses which byte to spoil, so a failure repeats. A puyo may also be hung over
 * an empty cell. */
static void spoil_text(job *j, size_t turns) {
    gf_rng rng = {turns + j->field->planes[0][2]};
    char *byte = j->text + gf_below(&rng, GF_TSU_TEXT_SIZE);
    bool can_hang =
        byte + TSU_COLUMNS + 1 < j->text + GF_TSU_TEXT_SIZE && byte[TSU_COLUMNS + 1] == '.';
    *byte = (char)(can_hang || *byte == '\n' ? 'R' : "\0\nXo"[gf_below(&rng, 4)]);
    if (gf_tsu_parse(j->field, j->text))
        j->broken = "parsing of a spoilt text";
}

void tsu_solve_core(gf_outcome *outcome, const gf_case *input) {
    job j = {.outcome = outcome,
             .core = backend_named(outcome->solver),
             .field = gf_alloc(sizeof *j.field),
             .children = gf_alloc(GF_TSU_MOST_CHILDREN * sizeof *j.children),
             .trials = gf_alloc(GF_TSU_MOST_TRIALS * sizeof *j.trials),
             .text = gf_alloc(GF_TSU_TEXT_SIZE)};
    memset(j.plain.cell, '.', sizeof j.plain.cell);
    gf_text_grid(&outcome->answer, input, TSU_SYMBOLS);
    memcpy(j.text, outcome->answer.data, GF_TSU_TEXT_SIZE);
    outcome->answer.size = 0;
    if (!gf_tsu_parse(j.field, j.text))
        j.broken = "parsing of the good text";
    for (size_t turn = 0; turn <= gf_move_count(input); turn++)
        take_turn(&j, input, turn);
    gf_tsu_print(j.text, j.field);
    gf_text_add(&outcome->answer, j.text, GF_TSU_TEXT_SIZE);
    overfill(&j);
    spoil_text(&j, gf_move_count(input));
    if (j.broken)
        gf_outcome_route(outcome, j.broken, "is wrong\n", strlen("is wrong\n"));
    free(j.text);
    free(j.trials);
    free(j.children);
    free(j.field);
}
