#include "compare/move_sets.h"

#include "input/moves.h"
#include "input/values.h"

void gf_text_move(gf_text *out, const gf_layout *layout, const int64_t *move) {
    for (size_t i = 0; i < gf_move_width(layout); i++) {
        const gf_variable *value =
            &layout->variables[gf_move_line(layout)->first_variable + (int)i];
        gf_text_puts(out, i > 0 ? " " : "");
        if (value->words && !gf_are_numbers(value->words) && move[i] >= 0 &&
            move[i] <= value->range.max)
            gf_text_puts(out, value->words[move[i]]);
        else
            gf_text_printf(out, "%lld", (long long)move[i]);
    }
}

static const int64_t *move_at(const gf_item *set, int row) {
    return (const int64_t *)(set + 1) + (size_t)row * (size_t)set->columns;
}

void gf_describe_move_sets(gf_failure *difference, const gf_layout *layout,
                           const char *const names[2], const gf_item *expected,
                           const gf_item *actual) {
    int row = 0;
    int order = 0;
    while (row < expected->rows && row < actual->rows &&
           (order = gf_compare_moves(move_at(actual, row), move_at(expected, row),
                                     (size_t)expected->columns)) == 0)
        row++;
    bool is_extra = order != 0 ? order < 0 : row < actual->rows;
    GF_AUTO(gf_text) move = {0};
    gf_text_move(&move, layout, move_at(is_extra ? actual : expected, row));
    gf_set_failure(difference, GF_MISMATCH, expected->name,
                   "gridfuzz_legal %s the move (%s) in %s, and %s it in %s",
                   is_extra ? "allows" : "refuses", move.data, names[1],
                   is_extra ? "refuses" : "allows", names[0]);
}
