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

static int owner_of(const gf_layout *layout, int variable) {
    return layout->sections[layout->variables[variable].section].parent;
}

static int64_t read_value(const gf_input *input, const char *name, bool as_real) {
    gf_case_reading *r = (gf_case_reading *)input;
    const gf_layout *layout = &r->domain->layout;
    const char *function = as_real ? "gf_real" : "gf_value";
    int id = find_variable(r, name, function);
    const gf_variable *variable = &layout->variables[id];
    if (owner_of(layout, id) != 0 || variable->is_real != as_real)
        gf_refuse_model(r->current, "calls %s with '%s', which %s", function, name,
                        owner_of(layout, id) != 0 ? "is in a repeat; use gf_grid_of"
                        : as_real                 ? "is no real; use gf_value"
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

static void convert_cells(int32_t *restrict cells, const gf_case *c, const int32_t *meanings,
                          int32_t least) {
    const gf_cell *held = c->cells;
    size_t area = gf_area(c);
    for (size_t i = 0; i < area; i++)
        cells[i] = meanings ? meanings[held[i]] : least + held[i];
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
    size_t area = gf_area(c);
    size_t size = area * sizeof(int32_t);
    int32_t *cells = room_in(&r->grids[id], size);
    int32_t *master = room_in(&r->masters[id], size);
    if (r->master_serials[id] != r->current->serial)
        convert_cells(master, c, rules->cells ? r->cell_meanings[id] : NULL,
                      (int32_t)rules->cell_min);
    r->master_serials[id] = r->current->serial;
    memcpy(cells, master, size);
    return (gf_grid){c->rows, c->columns, cells, NULL};
}

static void read_row(gf_case_reading *r, void *all, size_t first, const gf_case *list, int id) {
    const gf_layout *layout = &r->domain->layout;
    for (size_t i = 0; i < list->part_count; i++) {
        int64_t held = *gf_value_in(&list->parts[i], layout, id);
        int64_t value = gf_model_value(r, id, held);
        if (layout->variables[id].is_real)
            ((double *)all)[first + i] = gf_real_of(held);
        else if (value == (int32_t)value)
            ((int32_t *)all)[first + i] = (int32_t)value;
        else
            gf_refuse_model(r->current, "calls gf_grid_of with '%s', whose values pass 32 bits",
                            layout->variables[id].range.name);
    }
}

/* A value in one repeat is a row, and one in two is a grid, as a grid of reals is. */
static gf_grid read_list(gf_case_reading *r, int id) {
    const gf_layout *layout = &r->domain->layout;
    const gf_variable *variable = &layout->variables[id];
    const gf_section *inner = &layout->sections[owner_of(layout, id)];
    const gf_section *outer = inner->parent ? &layout->sections[inner->parent] : NULL;
    if (owner_of(layout, id) == 0 || owner_of(layout, id) == layout->moves ||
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

void gf_case_reading_init(gf_case_reading *r, const gf_domain *domain, gf_current_input *current) {
    const gf_layout *layout = &domain->layout;
    r->input = (gf_input){read_value, read_grid};
    r->domain = domain;
    r->current = current;
    for (int id = 0; id < layout->variable_count; id++) {
        const char *const *words = layout->variables[id].words;
        for (int place = 0; words && words[place]; place++)
            r->meanings[id][place] = gf_are_numbers(words) ? gf_meaning_of(words, place) : place;
    }
    for (int id = 0; id < layout->grid_count; id++) {
        const char *const *words = layout->grids[id].cells;
        bool are_characters = words && layout->grids[id].one_byte_cells &&
                              !layout->grids[id].lists_numbers && !gf_are_numbers(words);
        for (int cell = 0; words && words[cell]; cell++)
            r->cell_meanings[id][cell] =
                are_characters ? (unsigned char)*words[cell] : (int32_t)gf_meaning_of(words, cell);
    }
}
