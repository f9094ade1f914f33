#include "targets/python/case_json.h"

#include "input/moves.h"
#include "input/reals.h"
#include "modules/call_arrays.h"

#include <math.h>

static void add_char(gf_text *out, char byte) {
    if (byte == '"' || byte == '\\')
        *gf_text_extend(out, 1) = '\\';
    *gf_text_extend(out, 1) = byte;
}

static void add_string(gf_text *out, const char *word) {
    gf_text_puts(out, "\"");
    for (; *word; word++)
        add_char(out, *word);
    gf_text_puts(out, "\"");
}

/* A whole real must not be read as an integer. */
static void add_number(gf_text *out, gf_element element, gf_bits bits) {
    double real = gf_is_float(element) ? gf_as_real(element, bits) : 0;
    if (!gf_is_float(element))
        gf_text_element(out, element, bits);
    else if (isfinite(real))
        gf_text_printf(out, "%.16e", real);
    else
        gf_text_puts(out, isnan(real) ? "NaN" : real > 0 ? "Infinity" : "-Infinity");
}

static bool has_words(const char *const *words) {
    return words && !gf_are_numbers(words);
}

static void add_row(gf_text *out, const gf_case_reading *r, int id, const gf_case *grid, int row) {
    const gf_array *array = &r->domain->layout.arrays[id];
    const char *const *words = r->domain->layout.grids[id].cells;
    bool is_of_words = !array->is_typed && has_words(words);
    gf_text_puts(out, array->is_of_chars ? "\"" : "[");
    for (int column = 0; column < grid->columns; column++) {
        gf_bits cell = gf_cell_at(grid, gf_index_of(grid, row, column));
        if (array->is_of_chars) {
            add_char(out, *words[cell]);
            continue;
        }
        gf_text_puts(out, column > 0 ? "," : "");
        if (is_of_words && !gf_are_numbers((const char *[]){words[cell], NULL}))
            add_string(out, words[cell]);
        else
            add_number(out, array->element, gf_element_of_cell(r, id, cell));
    }
    gf_text_puts(out, array->is_of_chars ? "\"" : "]");
}

static void add_grid(gf_text *out, const gf_case_reading *r, int id, const gf_case *grid) {
    bool has_layers = r->domain->layout.grids[id].layers_are != 0;
    gf_text_puts(out, has_layers ? "[[" : "[");
    for (int row = 0; row < grid->rows; row++) {
        gf_text_puts(out, row == 0 ? "" : row % gf_rows_of_a_layer(grid) == 0 ? "],[" : ",");
        add_row(out, r, id, grid, row);
    }
    gf_text_puts(out, has_layers ? "]]" : "]");
}

static void add_value(gf_text *out, const gf_case_reading *r, int id, const gf_case *block) {
    const gf_variable *variable = &r->domain->layout.variables[id];
    int64_t held = *gf_value_in(block, &r->domain->layout, id);
    if (variable->is_real)
        add_number(out, GF_FLOAT64, gf_bits_of_real(GF_FLOAT64, gf_real_of(held)));
    else if (has_words(variable->words))
        add_string(out, variable->words[held]);
    else
        add_number(out, GF_INT64, (gf_bits)gf_model_value(r, id, held));
}

/* `block` is a round of `owner`, which `section` lies in. `id` is a variable's or a grid's. */
static void add_in_block(gf_text *out, const gf_case_reading *r, const gf_section *section, int id,
                         int owner, const gf_case *block) {
    const gf_section *sections = r->domain->layout.sections;
    const gf_section *next = section;
    while (next->parent != owner)
        next = &sections[next->parent];
    if (next->kind == &gf_line_kind) {
        add_value(out, r, id, block);
    } else if (next->kind == &gf_grid_kind) {
        add_grid(out, r, id, gf_part(block, next));
    } else {
        const gf_case *rounds = gf_part(block, next);
        gf_text_puts(out, "[");
        for (size_t i = 0; i < rounds->part_count; i++) {
            gf_text_puts(out, i > 0 ? "," : "");
            add_in_block(out, r, section, id, (int)(next - sections), &rounds->parts[i]);
        }
        gf_text_puts(out, "]");
    }
}

static void add_name(gf_text *out, const gf_case_reading *r, const char *name, int section,
                     int id) {
    gf_text_puts(out, out->data[out->size - 1] == '{' ? "" : ",");
    add_string(out, name);
    gf_text_puts(out, ":");
    add_in_block(out, r, &r->domain->layout.sections[section], id, 0, r->c);
}

void gf_add_case_as_json(gf_text *out, const gf_case_reading *r) {
    const gf_layout *layout = &r->domain->layout;
    gf_text_puts(out, "{");
    for (int id = 0; id < layout->variable_count; id++) {
        const gf_variable *variable = &layout->variables[id];
        if (!layout->moves || layout->sections[variable->section].parent != layout->moves)
            add_name(out, r, variable->range.name, variable->section, id);
    }
    for (int id = 0; id < layout->grid_count; id++) {
        const gf_grid_rules *grid = &layout->grids[id];
        if (!layout->arrays[id].is_typed || layout->sections[grid->section].parent != 0)
            add_name(out, r, grid->name, grid->section, id);
    }
    gf_text_puts(out, "}");
}

void gf_add_arrays_as_json(gf_text *out, const gf_layout *layout) {
    gf_text_puts(out, "[");
    for (int i = 0, count = 0; i < layout->array_count; i++) {
        const gf_array *array = &layout->arrays[i];
        gf_array_size size;
        void *cells = gf_laid_out_array(&size, i);
        if (cells)
            gf_text_printf(out, "%s[\"%s\",\"%s\",%ju,%d,%d,%d,%d,%d,%d]", count++ ? "," : "",
                           array->name, gf_element_names[array->element],
                           (uintmax_t)(uintptr_t)cells, size.layers, size.rows, size.columns,
                           size.stride, array->is_typed, array->grid == GF_NONE);
    }
    gf_text_puts(out, "]");
}

void gf_add_words_of_moves_as_json(gf_text *out, const gf_layout *layout) {
    gf_text_puts(out, "[");
    for (size_t i = 0; i < gf_move_width(layout); i++) {
        const char *const *words =
            layout->variables[gf_move_line(layout)->first_variable + (int)i].words;
        gf_text_puts(out, i > 0 ? ",[" : "[");
        for (size_t k = 0; has_words(words) && words[k]; k++) {
            gf_text_puts(out, k > 0 ? "," : "");
            add_string(out, words[k]);
        }
        gf_text_puts(out, "]");
    }
    gf_text_puts(out, "]");
}
