#include "compare/move_sets.h"

#include "input/moves.h"
#include "input/values.h"

static void text_move(gf_text *out, const gf_layout *layout, const int64_t *move) {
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

static gf_name name_in(const gf_item *names, int row) {
    const int64_t *end = gf_row_of(names, row + 1);
    return gf_namef("%.*s", (int)GF_LONGEST_MOVE_NAME,
                    names->columns > GF_NAME_WORDS ? (const char *)(end - GF_NAME_WORDS) : "");
}

gf_name gf_name_move(const gf_layout *layout, const int64_t *move, gf_span view,
                     gf_item_type type) {
    size_t width = gf_move_width(layout);
    for (const gf_item *item; (item = gf_next_item(&view));)
        for (int row = 0; item->type == (int)type && item->columns == (int)width + GF_NAME_WORDS &&
                          row < item->rows;
             row++)
            if (gf_compare_moves(gf_row_of(item, row), move, width) == 0 && *name_in(item, row).s)
                return name_in(item, row);
    GF_AUTO(gf_text) values = {0};
    text_move(&values, layout, move);
    return gf_namef("(%s)", values.data);
}

static gf_name played_name(gf_span view) {
    for (const gf_item *item; (item = gf_next_item(&view));)
        if (item->type == GF_PLAYED_NAME && item->rows == 1)
            return name_in(item, 0);
    return (gf_name){""};
}

gf_list gf_names_of_moves(gf_span expected, gf_span actual) {
    gf_list names = {0};
    for (bool is_start = true;; is_start = false) {
        gf_span view[] = {{"", 0}, {"", 0}};
        if (gf_next_view(&view[0], &expected) + gf_next_view(&view[1], &actual) == 0)
            return names;
        if (!is_start)
            gf_list_add(&names, played_name(view[!*played_name(view[0]).s]).s);
    }
}

int gf_next_lone_row(int rows[2], const gf_item *const items[2]) {
    size_t width = (size_t)gf_min(items[0]->columns, items[1]->columns);
    for (; rows[0] < items[0]->rows || rows[1] < items[1]->rows; rows[0]++, rows[1]++) {
        int order = rows[0] == items[0]->rows ? 1
                    : rows[1] == items[1]->rows
                        ? -1
                        : gf_compare_moves(gf_row_of(items[0], rows[0]),
                                           gf_row_of(items[1], rows[1]), width);
        if (order != 0) {
            rows[order > 0]++;
            return order > 0;
        }
    }
    return GF_NONE;
}

/* The names are of one set of moves, unless its own mismatch is ignored. */
static void describe_names(gf_failure *difference, const gf_layout *layout,
                           const char *const names[2], const gf_item *const items[2], int row) {
    bool has_both = row < items[0]->rows && row < items[1]->rows;
    gf_set_failure(
        difference, GF_MISMATCH, GF_SITE_NAME, "%s %s is called \"%s\" in %s, and \"%s\" in %s",
        items[0]->type == GF_PLAYED_NAME ? "the move" : "the next move",
        has_both
            ? gf_name_move(layout, gf_row_of(items[0], row), (gf_span){"", 0}, GF_LISTED_NAMES).s
            : "that one lacks",
        has_both ? name_in(items[1], row).s : "", names[1],
        has_both ? name_in(items[0], row).s : "", names[0]);
}

void gf_describe_moves(gf_failure *difference, const gf_layout *layout, const char *const names[2],
                       const gf_item *const items[2], const gf_span rest[2]) {
    int rows[2] = {0};
    int side = gf_next_lone_row(rows, items);
    if (side == GF_NONE || items[side]->columns < (int)gf_move_width(layout)) {
        gf_set_failure(difference, GF_MISMATCH, GF_SITE_DAMAGED,
                       "a stray write has damaged a view");
        return;
    }
    gf_name move =
        gf_name_move(layout, gf_row_of(items[side], rows[side] - 1), rest[side], GF_LISTED_NAMES);
    if (items[0]->type == GF_LEGAL_MOVES)
        gf_set_failure(difference, GF_MISMATCH, GF_SITE_LEGAL,
                       "the move %s is legal in %s, and not in %s", move.s, names[side],
                       names[!side]);
    else if (items[0]->type == GF_LISTED_MOVES)
        gf_set_failure(difference, GF_MISMATCH, GF_SITE_MOVES,
                       "the move %s is %s in %s; it is %slisted in %s", move.s,
                       side ? "extra" : "missing", names[1], side ? "not " : "", names[0]);
    else
        describe_names(difference, layout, names, items, rows[side] - 1);
}
