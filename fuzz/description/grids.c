#include "description/grids.h"

#include "description/arrays.h"
#include "description/cells.h"
#include "input/grid.h"

typedef struct {
    gf_compiler *c;
    const json_t *json;
    const char *key;
    gf_shape shape;
    gf_grid_rules rules;
    gf_array array;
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
    const gf_expression *sides = g->array.sides;
    gf_term stack = {GF_OP_MULTIPLY, sides[GF_ROWS], sides[GF_LAYERS], .key = key_of(g, "layers")};
    rules->layers_are = sides[GF_LAYERS];
    rules->rows_are = sides[GF_ROWS];
    rules->columns_are = sides[GF_COLUMNS];
    if (rules->layers_are && (get(g, "border") || get(g, "fixed") || get(g, "connected")))
        return gf_fail(c->error, "%s: does not go with border, fixed or connected", stack.key);
    if (rules->layers_are && !gf_combine(&rules->rows_are, c->layout, stack, c->error))
        return false;
    const gf_term *terms = c->layout->terms;
    for (gf_names both = terms[rules->rows_are].names & terms[rules->columns_are].names; both;
         both &= both - 1)
        c->layout->variables[__builtin_ctzll(both)].is_squared = true;
    return bound_side(&rules->rows, g, rules->rows_are) &&
           bound_side(&rules->columns, g, rules->columns_are);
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
    g->rules.connected.is_given = connected != NULL;
    if (!gf_grid_rules_of(&g->rules, &g->shape, &cause) ||
        (connected &&
         !gf_resolve_cell(&g->rules.connected.cell, &g->rules, "connected", connected, &cause)))
        return gf_fail(c->error, "%s.%s", g->key, cause.message);
    gf_section *section = gf_compile_section(c, parent, &gf_grid_kind, g->key);
    if (!section)
        return false;
    section->grid = layout->grid_count++;
    g->rules.section = layout->section_count - 1;
    layout->grids[section->grid] = g->rules;
    g->array.grid = section->grid;
    layout->arrays[layout->array_count++] = g->array;
    c->visible.grids |= 1U << section->grid;
    return true;
}

bool gf_compile_grid(gf_compiler *c, int parent, const json_t *json, const char *key) {
    grid g = {.c = c, .json = json, .key = key};
    if (c->is_inline)
        return gf_fail(c->error, "%s: a grid cannot be part of an inline repeat", key);
    if (c->layout->grid_count == GF_MAX_GRIDS)
        return gf_fail(c->error, "%s: there are more than %d grids", key, GF_MAX_GRIDS);
    if (parent != 0 && json_object_get(json, "stride"))
        return gf_fail(c->error, "%s.stride: is for a grid that is in no repeat", key);
    if (!gf_has_only(json, key,
                     GF_ARRAY_KEYS " cells special separator counts border fixed connected",
                     c->error) ||
        !gf_compile_array(&g.array, c, json, key))
        return false;
    g.rules.name = g.array.name;
    return compile_sides(&g) && gf_compile_cells(&g.rules, &g.shape, &g.array, c, json) &&
           gf_compile_memory(&g.array, c, json) && add_grid(&g, parent);
}
