#include "modules/case_reading.h"

#include "input/moves.h"
#include "input/reals.h"

/* Under a sanitizer, strcmp costs more than a small case. */
static bool is_called(const char *name, const char *wanted) {
    for (; *name && *name == *wanted; name++)
        wanted++;
    return *name == *wanted;
}

static int find_variable(const gf_case_reading *r, const char *name, const char *function) {
    const gf_layout *layout = &r->domain->layout;
    for (int id = 0; id < layout->variable_count; id++)
        if (is_called(layout->variables[id].range.name, name))
            return id;
    gf_refuse_model(r->current, "calls %s with '%s', and the description has no such %s", function,
                    name, strcmp(function, "gf_grid_of") == 0 ? "grid or list" : "value");
}

static int64_t read_value(const gf_input *input, const char *name, bool as_real) {
    gf_case_reading *r = (gf_case_reading *)input;
    const gf_layout *layout = &r->domain->layout;
    const char *function = as_real ? "gf_real" : "gf_value";
    int id = find_variable(r, name, function);
    const gf_variable *variable = &layout->variables[id];
    if (gf_repeat_around(layout, id) != 0 || variable->is_real != as_real)
        gf_refuse_model(r->current, "calls %s with '%s', which %s", function, name,
                        gf_repeat_around(layout, id) != 0 ? "is in a repeat; use gf_grid_of"
                        : as_real                         ? "is no real; use gf_value"
                                                          : "is a real; use gf_real");
    r->has_read_move_count |= variable->counts_moves;
    int64_t held = *gf_value_in(r->c, layout, id);
    union {
        double real;
        int64_t bits;
    } real = {gf_real_of(held)};
    return as_real ? real.bits : gf_model_value(r, id, held);
}

/* Of the exact size, so that ASan sees a read past its end. */
static void *room_in(gf_handed_out *buffer, size_t size) {
    if (!buffer->data || buffer->size != size) {
        free(buffer->data);
        *buffer = (gf_handed_out){gf_alloc(size), size};
    }
    return buffer->data;
}

static int32_t narrowed(const gf_case_reading *r, int64_t value, const char *name) {
    if (value != (int32_t)value)
        gf_refuse_model(r->current, "calls gf_grid_of with '%s', whose values pass 32 bits", name);
    return (int32_t)value;
}

/* To doubles if it is of floats, and otherwise to 32 bits. */
static void convert_cells(void *restrict all, const gf_case_reading *r, const gf_case *c, int id) {
    const gf_grid_rules *rules = &r->domain->layout.grids[id];
    gf_element element = r->domain->layout.arrays[id].element;
    const gf_cell *codes = c->cells;
    size_t area = gf_area(c);
    if (gf_holds_codes(rules) && !gf_is_float(element) && gf_size_of(element) <= sizeof(int32_t) &&
        element != GF_UINT32) {
        const int32_t *meanings = rules->cells ? r->cell_meanings[id] : NULL;
        int32_t least = (int32_t)rules->cell_min;
        for (size_t i = 0; i < area; i++)
            ((int32_t *)all)[i] = meanings ? meanings[codes[i]] : least + codes[i];
        return;
    }
    for (size_t i = 0; i < area; i++) {
        gf_bits cell = gf_element_of_cell(r, id, gf_cell_at(c, i));
        if (gf_is_float(element))
            ((double *)all)[i] = gf_as_real(element, cell);
        else
            ((int32_t *)all)[i] =
                narrowed(r,
                         element == GF_UINT64 ? (int64_t)gf_shorter(cell, INT64_MAX)
                                              : gf_as_integer(element, cell),
                         rules->name);
    }
}

/* Each side gets a fresh copy, in case the last has written to its own. */
static gf_grid read_cells(gf_case_reading *r, int id) {
    const gf_layout *layout = &r->domain->layout;
    const gf_grid_rules *rules = &layout->grids[id];
    const gf_section *section = &layout->sections[rules->section];
    if (section->parent != 0)
        gf_refuse_model(r->current, "calls gf_grid_of with '%s', which is in a repeat",
                        rules->name);
    const gf_case *c = gf_part(r->c, section);
    bool has_reals = gf_is_float(layout->arrays[id].element);
    size_t size = gf_area(c) * (has_reals ? sizeof(double) : sizeof(int32_t));
    void *cells = room_in(&r->grids[id], size);
    void *master = room_in(&r->masters[id], size);
    if (r->master_serials[id] != r->current->serial)
        convert_cells(master, r, c, id);
    r->master_serials[id] = r->current->serial;
    memcpy(cells, master, size);
    return (gf_grid){c->rows, c->columns, has_reals ? NULL : cells, has_reals ? cells : NULL};
}

static void read_row(gf_case_reading *r, void *all, size_t first, const gf_case *list, int id) {
    const gf_layout *layout = &r->domain->layout;
    for (size_t i = 0; i < list->part_count; i++) {
        int64_t held = *gf_value_in(&list->parts[i], layout, id);
        if (layout->variables[id].is_real)
            ((double *)all)[first + i] = gf_real_of(held);
        else
            ((int32_t *)all)[first + i] =
                narrowed(r, gf_model_value(r, id, held), layout->variables[id].range.name);
    }
}

/* A value in one repeat is a row, and one in two is a grid. */
static gf_grid read_list(gf_case_reading *r, int id) {
    const gf_layout *layout = &r->domain->layout;
    const gf_variable *variable = &layout->variables[id];
    const gf_section *inner = &layout->sections[gf_repeat_around(layout, id)];
    const gf_section *outer = inner->parent ? &layout->sections[inner->parent] : NULL;
    if (gf_repeat_around(layout, id) == 0 || gf_repeat_around(layout, id) == layout->moves ||
        (outer && outer->parent))
        gf_refuse_model(r->current,
                        "calls gf_grid_of with '%s', which is neither a grid nor in a list; moves "
                        "come by gridfuzz_step",
                        variable->range.name);
    const gf_case *blocks = outer ? gf_part(r->c, outer)->parts : r->c;
    size_t rows = outer ? gf_part(r->c, outer)->part_count : 1;
    size_t columns = rows > 0 ? gf_part(blocks, inner)->part_count : 0;
    void *all = room_in(&r->lists[id],
                        rows * columns * (variable->is_real ? sizeof(double) : sizeof(int32_t)));
    for (size_t row = 0; row < rows; row++) {
        if (gf_part(&blocks[row], inner)->part_count != columns)
            gf_refuse_model(r->current, "calls gf_grid_of with '%s', whose rows differ in length",
                            variable->range.name);
        read_row(r, all, row * columns, gf_part(&blocks[row], inner), id);
    }
    return (gf_grid){(int)rows, (int)columns, variable->is_real ? NULL : all,
                     variable->is_real ? all : NULL};
}

static gf_grid read_grid(const gf_input *input, const char *name) {
    gf_case_reading *r = (gf_case_reading *)input;
    const gf_layout *layout = &r->domain->layout;
    /* The one grid of version 1 has no name, so any will do. */
    for (int id = 0; id < layout->grid_count; id++)
        if (layout->is_shape || is_called(layout->grids[id].name, name))
            return read_cells(r, id);
    return read_list(r, find_variable(r, name, "gf_grid_of"));
}

static void note_meaning(gf_case_reading *r, int id, int cell) {
    const gf_layout *layout = &r->domain->layout;
    const gf_grid_rules *rules = &layout->grids[id];
    const char *word = rules->cells[cell];
    bool is_character = layout->is_shape ? rules->one_byte_cells && !gf_are_numbers(rules->cells)
                                         : rules->lists_characters;
    int64_t meaning = is_character ? (unsigned char)*word : gf_meaning_of(rules->cells, cell);
    gf_element element = layout->arrays[id].element;
    r->cell_meanings[id][cell] = (int32_t)meaning;
    if (is_character || !gf_parse_element(&r->cell_elements[id][cell], element, word, strlen(word)))
        r->cell_elements[id][cell] = gf_bits_of_integer(element, meaning);
}

void gf_case_reading_init(gf_case_reading *r, const gf_domain *domain, gf_current_input *current) {
    const gf_layout *layout = &domain->layout;
    r->input =
        (gf_input){.value = read_value, .grid = read_grid, .move_width = gf_move_width(layout)};
    r->domain = domain;
    r->current = current;
    for (int id = 0; id < layout->variable_count; id++) {
        const char *const *words = layout->variables[id].words;
        for (int place = 0; words && words[place]; place++)
            r->meanings[id][place] = gf_are_numbers(words) ? gf_meaning_of(words, place) : place;
    }
    for (int id = 0; id < layout->grid_count; id++)
        for (int cell = 0; layout->grids[id].cells && layout->grids[id].cells[cell]; cell++)
            note_meaning(r, id, cell);
}
