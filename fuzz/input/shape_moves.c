/* The moves of a simulation in C. Their list is the case's first part. */
#include "input/shape_moves.h"

size_t gf_move_count(const gf_case *c) {
    return c->part_count > 0 ? c->parts->part_count : 0;
}

int64_t *gf_move(const gf_case *c, size_t index) {
    return c->parts->parts[index].header;
}

void gf_set_move_count(gf_case *c, size_t count) {
    if (c->part_count == 0)
        gf_case_set_parts(c, 1);
    gf_case_set_parts(c->parts, count);
}

static void add_value(gf_domain *domain, gf_section *line, gf_move_value value) {
    for (int64_t place = 0; value.words && value.words[place]; place++)
        value.max = place;
    gf_range range = {value.name, value.words ? 0 : value.min, value.max};
    gf_add_variable(&domain->layout, line, range)->words = value.words;
    domain->limits[domain->limit_count++] = range;
}

bool gf_add_shape_moves(gf_domain *domain, const gf_moves *moves, gf_error *error) {
    gf_layout *layout = &domain->layout;
    if (moves->most < 1 || moves->most > GF_MAX_FUZZED_CELLS / 2 || !moves->values->name)
        return gf_fail(error, "moves: needs values, and a most from 1 to %d",
                       GF_MAX_FUZZED_CELLS / 2);
    int count = layout->variable_count;
    layout->grids->name = "grid"; /* for drawing it beside them */
    gf_section *count_line = gf_add_section(layout, 0, &gf_line_kind);
    add_value(domain, count_line, (gf_move_value){moves->count, 0, moves->most, NULL});
    layout->variables[count].is_size = layout->variables[count].counts_moves = true;
    layout->moves = layout->section_count;
    gf_section *list = gf_add_section(layout, 0, &gf_repeat_kind);
    if (count_line->slot != GF_NONE)
        count_line->slot = list->slot--;
    list->key = "moves";
    list->is_plain = true;
    list->count = layout->term_count++;
    layout->terms[list->count] = (gf_term){GF_OP_NAME, .number = count, .max = moves->most,
                                           .names = gf_name_bit(count), .key = "moves"};
    gf_section *line = gf_add_section(layout, layout->moves, &gf_line_kind);
    line->most_instances = moves->most;
    for (int i = 0; i < GF_MAX_HEADER && moves->values[i].name; i++)
        add_value(domain, line, moves->values[i]);
    return true;
}

void gf_follow_moves(gf_case *c, const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    const gf_section *list = &layout->sections[layout->moves];
    gf_case_set_parts(c, (size_t)layout->sections[0].part_count);
    gf_set_size(c, layout, list, gf_variable_of(layout, list->count), (int64_t)gf_move_count(c));
}
