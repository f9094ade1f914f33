#include "description/grids.h"

#include "input/grid.h"

typedef struct {
    gf_compiler *c;
    const json_t *json;
    const char *key;
    gf_shape shape;
    gf_grid_rules rules;
} grid;

static const json_t *get(const grid *g, const char *name) {
    return json_object_get(g->json, name);
}

static const char *key_of(const grid *g, const char *name) {
    return gf_keep(g->c->words, "%s.%s", g->key, name);
}

static bool bound_side(gf_side *side, const grid *g, gf_expression expression) {
    const gf_layout *layout = g->c->layout;
    const gf_term *term = &layout->terms[expression];
    int variable = gf_variable_of(layout, expression);
    if (term->max < 1 || term->max > GF_MAX_SIDE || (variable != GF_NONE && term->min < 1))
        return gf_fail(g->c->error, "%s: must stay between 1 and %d", term->key, GF_MAX_SIDE);
    bool is_plain = variable != GF_NONE && !layout->variables[variable].words;
    *side = (gf_side){is_plain ? variable : GF_NONE, (int)gf_max(1, term->min), (int)term->max};
    return true;
}

/* Layers lie one below the other, as one tall grid. */
static bool compile_sides(grid *g) {
    gf_compiler *c = g->c;
    gf_grid_rules *rules = &g->rules;
    gf_term stack = {.op = GF_OP_MULTIPLY, .key = key_of(g, "layers")};
    if (!gf_compile_size(&rules->rows_are, c, get(g, "rows"), key_of(g, "rows"), GF_MAX_SIDE) ||
        !gf_compile_size(&rules->columns_are, c, get(g, "columns"), key_of(g, "columns"),
                         GF_MAX_SIDE))
        return false;
    stack.left = rules->rows_of_a_layer = rules->rows_are;
    rules->has_layers = get(g, "layers") != NULL;
    if (get(g, "layers") && (get(g, "border") || get(g, "fixed") || get(g, "connected")))
        return gf_fail(c->error, "%s: does not go with border, fixed or connected", stack.key);
    if (get(g, "layers") &&
        (!gf_compile_size(&stack.right, c, get(g, "layers"), stack.key, GF_MAX_SIDE) ||
         !gf_combine(&rules->rows_are, c->layout, stack, c->error)))
        return false;
    const gf_term *terms = c->layout->terms;
    for (gf_names both = terms[rules->rows_are].names & terms[rules->columns_are].names; both;
         both &= both - 1)
        c->layout->variables[__builtin_ctzll(both)].is_squared = true;
    return bound_side(&rules->rows, g, rules->rows_are) &&
           bound_side(&rules->columns, g, rules->columns_are);
}

static bool compile_cells(grid *g, bool *is_wide) {
    const json_t *cells = get(g, "cells");
    const char *key = key_of(g, "cells");
    gf_compiler *c = g->c;
    if (!json_is_object(cells)) {
        if (json_array_size(cells) == 0 || json_array_size(cells) > 256)
            return gf_fail(c->error,
                           "%s: expected a list of 1 to 256 values, or {\"min\": A, \"max\": B}",
                           key);
        for (size_t i = 0; i < json_array_size(cells); i++)
            g->rules.lists_numbers |= json_is_integer(json_array_get(cells, i));
        return gf_read_words(&g->shape.cells, c->words, cells, key, c->error);
    }
    if (!gf_has_only(cells, key, "min max real", c->error))
        return false;
    *is_wide = json_is_true(json_object_get(cells, "real"));
    if (*is_wide)
        return true;
    if (!gf_compile_number(&g->rules.least_cell, c, json_object_get(cells, "min"), key) ||
        !gf_compile_number(&g->rules.most_cell, c, json_object_get(cells, "max"), key))
        return false;
    g->shape.cell_min = c->layout->terms[g->rules.least_cell].min;
    g->shape.cell_max = c->layout->terms[g->rules.most_cell].max;
    *is_wide = (double)g->shape.cell_max - (double)g->shape.cell_min > UINT16_MAX ||
               llabs(g->shape.cell_max) > INT32_MAX;
    return true;
}

static bool compile_counts(grid *g) {
    json_t *counts = (json_t *)get(g, "counts");
    gf_compiler *c = g->c;
    if (counts && (!json_is_object(counts) || json_object_size(counts) > GF_MAX_RULES))
        return gf_fail(c->error, "%s.counts: expected an object of at most %d ranges", g->key,
                       GF_MAX_RULES);
    int i = 0;
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at), i++) {
        const json_t *range = json_object_iter_value(at);
        g->shape.counts[i].cell = json_object_iter_key(at);
        const char *key = gf_keep(c->words, "%s.counts.%s", g->key, g->shape.counts[i].cell);
        if (json_array_size(range) != 2)
            return gf_fail(c->error, "%s: expected [least, most]", key);
        if (!gf_compile_number(&g->rules.counts[i].least, c, json_array_get(range, 0), key) ||
            !gf_compile_number(&g->rules.counts[i].most, c, json_array_get(range, 1), key))
            return false;
    }
    return true;
}

static bool compile_fixed(grid *g) {
    const json_t *list = get(g, "fixed");
    const char *key = key_of(g, "fixed");
    gf_compiler *c = g->c;
    if (list && (!json_is_array(list) || json_array_size(list) > GF_MAX_RULES))
        return gf_fail(c->error, "%s: expected a list of at most %d cells", key, GF_MAX_RULES);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (!json_object_get(entry, "value"))
            return gf_fail(c->error, "%s: expected {\"row\": 1, \"column\": -1, \"value\": \"0\"}",
                           key);
        if (!gf_has_only(entry, key, "row column value", c->error) ||
            !gf_compile_number(&g->rules.fixed[i].row_is, c, json_object_get(entry, "row"), key) ||
            !gf_compile_number(&g->rules.fixed[i].column_is, c, json_object_get(entry, "column"),
                               key) ||
            !gf_read_word(&g->shape.fixed[i].cell, c->words, json_object_get(entry, "value"), key,
                          c->error))
            return false;
    }
    return true;
}

/* Cells are 16 bits, so reals and wider ranges become rows of named values. */
static bool compile_as_rows(grid *g, int parent) {
    gf_compiler *c = g->c;
    const char *separator = g->shape.separator;
    if (get(g, "counts") || get(g, "border") || get(g, "fixed") || get(g, "connected") ||
        (separator && strcmp(separator, " ") != 0))
        return gf_fail(c->error,
                       "%s.cells: reals, and over 65536 values, go only with the separator \" \", "
                       "and not with counts, border, fixed or connected",
                       g->key);
    for (int i = 0; i < 2; i++) {
        gf_section *repeat = gf_compile_section(c, parent, &gf_repeat_kind, g->key);
        if (!repeat)
            return false;
        repeat->count = i ? g->rules.columns_are : g->rules.rows_are;
        repeat->is_inline = i;
        repeat->rows_of = i ? NULL : g->rules.name;
        parent = c->layout->section_count - 1;
    }
    gf_visible outside = c->visible;
    gf_section *line = gf_compile_section(c, parent, &gf_line_kind, g->key);
    bool ok =
        line && gf_compile_variable(c, line, g->rules.name, get(g, "cells"), key_of(g, "cells"));
    c->visible = outside;
    return ok;
}

static bool add_grid(grid *g, int parent) {
    gf_compiler *c = g->c;
    gf_layout *layout = c->layout;
    const char *connected = NULL;
    gf_error cause;
    if (!compile_counts(g) || !compile_fixed(g) ||
        !gf_read_word(&g->shape.border, c->words, get(g, "border"), key_of(g, "border"),
                      c->error) ||
        !gf_read_word(&connected, c->words, get(g, "connected"), key_of(g, "connected"), c->error))
        return false;
    if (!gf_grid_rules_of(&g->rules, &g->shape, &cause) ||
        (connected &&
         !gf_resolve_cell(&g->rules.connected, &g->rules, "connected", connected, &cause)))
        return gf_fail(c->error, "%s.%s", g->key, cause.message);
    gf_section *section = gf_compile_section(c, parent, &gf_grid_kind, g->key);
    if (!section)
        return false;
    section->grid = layout->grid_count++;
    g->rules.section = layout->section_count - 1;
    layout->grids[section->grid] = g->rules;
    c->visible.grids |= 1U << section->grid;
    return true;
}

bool gf_compile_grid(gf_compiler *c, int parent, const json_t *json, const char *key) {
    grid g = {.c = c, .json = json, .key = key};
    bool is_wide = false;
    if (c->is_inline)
        return gf_fail(c->error, "%s: a grid cannot be part of an inline repeat", key);
    if (c->layout->grid_count == GF_MAX_GRIDS)
        return gf_fail(c->error, "%s: there are more than %d grids", key, GF_MAX_GRIDS);
    return gf_has_only(json, key,
                       "grid rows columns layers cells separator counts border fixed connected",
                       c->error) &&
           gf_read_word(&g.rules.name, c->words, get(&g, "grid"), key_of(&g, "grid"), c->error) &&
           gf_check_new_name(c, g.rules.name, key) &&
           gf_read_word(&g.shape.separator, c->words, get(&g, "separator"), key_of(&g, "separator"),
                        c->error) &&
           compile_sides(&g) && compile_cells(&g, &is_wide) &&
           (is_wide ? compile_as_rows(&g, parent) : add_grid(&g, parent));
}
