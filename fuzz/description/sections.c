#include "description/sections.h"

#include "description/arrays.h"
#include "description/grids.h"
#include "input/places.h"

enum { DEEPEST_REPEAT = 4 };

static bool compile_block(gf_compiler *c, int owner, const json_t *json, const char *prefix);

static bool find_limit(const json_t **limit, const gf_compiler *c, const char *name) {
    *limit = NULL;
    for (void *at = json_object_iter(c->limits); at; at = json_object_iter_next(c->limits, at)) {
        if (!gf_has_word(json_object_iter_key(at), name))
            continue;
        if (*limit)
            return gf_fail(c->error, "limits.%s: is given twice", name);
        *limit = json_object_iter_value(at);
    }
    return true;
}

static bool compile_line(gf_compiler *c, int parent, const char *text, const char *key) {
    GF_AUTO(gf_list) names = {0};
    gf_list_add_words(&names, text);
    if (names.count == 0)
        return gf_fail(c->error, "%s: expected names, such as \"N M\"", key);
    gf_section *line = gf_compile_section(c, parent, &gf_line_kind, key);
    for (size_t i = 0; line && i < names.count; i++) {
        const char *name = gf_keep(c->words, "%s", names.items[i]);
        const json_t *limit = NULL;
        if (!find_limit(&limit, c, name) ||
            !gf_compile_variable(c, line, name, limit, gf_keep(c->words, "limits.%s", name)))
            return false;
    }
    return line != NULL;
}

static bool add_constraint(gf_compiler *c, gf_constraint constraint) {
    gf_layout *layout = c->layout;
    if (layout->constraint_count == GF_MAX_CONSTRAINTS)
        return gf_fail(c->error, "%s: there are more than %d requirements and distinct tuples",
                       constraint.key, GF_MAX_CONSTRAINTS);
    layout->constraints[layout->constraint_count++] = constraint;
    return true;
}

/* A list of strings, for which one string may stand. */
static bool read_strings(gf_list *list, const gf_compiler *c, const json_t *value,
                         const char *key) {
    size_t count = json_is_array(value) ? json_array_size(value) : value != NULL;
    for (size_t i = 0; i < count; i++) {
        const char *string =
            json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
        if (!string)
            return gf_fail(c->error, "%s: expected a list of strings", key);
        gf_list_add(list, string);
    }
    return true;
}

/* A sum is held to its limit in each round, which is the same as at the end if it never falls. It
 * goes over all rounds within `owner`. */
static bool place_sum(gf_constraint *made, gf_compiler *c, int owner) {
    gf_layout *layout = c->layout;
    const gf_term *whole = &layout->terms[made->expression];
    const gf_term *sum = &layout->terms[whole->left];
    if ((whole->op != GF_OP_AT_MOST && whole->op != GF_OP_LESS) || sum->op != GF_OP_SUM)
        return gf_fail(c->error, "%s: " GF_USE_OF_SUM, made->key);
    int inner = layout->sections[sum->last_section].parent;
    int repeat = inner;
    while (repeat && repeat != owner && layout->sections[repeat].parent != owner)
        repeat = layout->sections[repeat].parent;
    if (!repeat || inner == layout->moves || layout->terms[sum->left].min < 0 ||
        whole->last_section > sum->last_section)
        return gf_fail(c->error,
                       "%s: a sum is of a repeat's values that are no moves and never negative, "
                       "and its limit comes earlier in the input",
                       made->key);
    made->sum = whole->left;
    made->section = sum->last_section;
    layout->summed_repeats[sum->number] = repeat;
    return true;
}

static bool compile_requirements(gf_compiler *c, int owner, const json_t *value, const char *key) {
    GF_AUTO(gf_list) texts = {0};
    bool ok = read_strings(&texts, c, value, key);
    for (size_t i = 0; ok && i < texts.count; i++) {
        gf_constraint made = {.key =
                                  gf_keep(c->words, "%s[%zu] \"%.200s\"", key, i, texts.items[i])};
        int sums = c->layout->sum_count;
        gf_visible visible = {c->visible.variables, c->visible.grids, .allows_sum = true};
        if (!gf_parse_expression(&made.expression, c->layout, visible, texts.items[i],
                                 gf_keep(c->words, "%s[%zu]", key, i), c->error))
            return false;
        const gf_term *term = &c->layout->terms[made.expression];
        made.names = term->names;
        made.section = (int)gf_max(term->last_section, c->layout->sections[owner].first);
        ok =
            (c->layout->sum_count == sums || place_sum(&made, c, owner)) && add_constraint(c, made);
    }
    return ok;
}

/* Names may be of repeats further in, but all of one round. Two that are alone are a place. */
static bool compile_tuple(gf_compiler *c, int repeat, const char *text, const char *key) {
    gf_layout *layout = c->layout;
    GF_AUTO(gf_list) names = {0};
    gf_constraint made = {.key = gf_keep(c->words, "%s \"%.200s\"", key, text), .repeat = repeat};
    gf_list_add_words(&names, text);
    for (size_t i = 0; i < names.count; i++) {
        int id = gf_variable_named(layout, names.items[i]);
        gf_variable *variable = id == GF_NONE ? NULL : &layout->variables[id];
        if (!variable || variable->section < repeat ||
            (i > 0 &&
             layout->sections[variable->section].parent != layout->sections[made.section].parent))
            return gf_fail(c->error, "%s: '%s' is not a value of this repeat's rounds", key,
                           names.items[i]);
        made.names |= gf_name_bit(id);
        made.section = (int)gf_max(made.section, variable->section);
        if (names.count == 2 && !variable->axis && !variable->is_real && !variable->words)
            variable->axis = i ? GF_COLUMN_AXIS : GF_ROW_AXIS;
    }
    return names.count > 0 ? add_constraint(c, made) : gf_fail(c->error, "%s: expected names", key);
}

static bool compile_order(gf_compiler *c, int repeat, const json_t *json, const char *key) {
    gf_layout *layout = c->layout;
    GF_AUTO(gf_list) tuples = {0};
    const char *distinct = gf_keep(c->words, "%s.distinct", key);
    bool ok = read_strings(&tuples, c, json_object_get(json, "distinct"), distinct);
    for (size_t i = 0; ok && i < tuples.count; i++)
        ok = compile_tuple(c, repeat, tuples.items[i], distinct);
    if (!ok || !json_object_get(json, "increasing"))
        return ok;
    const char *name = gf_json_get(json, "increasing");
    int id = gf_variable_named(layout, name);
    if (id == GF_NONE || gf_repeat_around(layout, id) != repeat)
        return gf_fail(c->error, "%s.increasing: '%s' is not a value of this repeat's rounds", key,
                       name);
    layout->sections[repeat].increasing = id;
    return compile_tuple(c, repeat, name, gf_keep(c->words, "%s.increasing", key));
}

static bool compile_count(gf_section *repeat, gf_compiler *c, const json_t *json) {
    const json_t *count = json_object_get(json, "repeat");
    const char *key = gf_keep(c->words, "%s.repeat", repeat->key);
    if (!json_object_get(json, "until"))
        return gf_compile_size(&repeat->count, c, count, key, GF_MAX_ROUNDS);
    GF_AUTO(gf_list) tokens = {0};
    gf_list_add_words(&tokens, gf_json_get(json, "until"));
    if (tokens.count == 0 || tokens.count > GF_MAX_HEADER ||
        strpbrk(gf_json_get(json, "until"), "\t\r\n,;") || repeat->is_inline ||
        !json_is_string(json_array_get(json_object_get(json, "input"), 0)))
        return gf_fail(c->error,
                       "%s.until: expected a line such as \"0 0\", in a repeat that is not inline "
                       "and starts with a line",
                       repeat->key);
    repeat->until = "";
    for (size_t i = 0; i < tokens.count; i++)
        repeat->until = gf_keep(c->words, "%s%s%s", repeat->until, i ? " " : "", tokens.items[i]);
    if (json_array_size(count) != 2)
        return gf_fail(c->error, "%s: with \"until\", expected [least, most]", key);
    return gf_compile_size(&repeat->least, c, json_array_get(count, 0), key, GF_MAX_ROUNDS) &&
           gf_compile_size(&repeat->count, c, json_array_get(count, 1), key, GF_MAX_ROUNDS);
}

static bool compile_moves(gf_compiler *c, int id, const json_t *json) {
    gf_layout *layout = c->layout;
    const gf_section *repeat = &layout->sections[id];
    const gf_section *line = &layout->sections[repeat->first];
    const json_t *moves = json_object_get(json, "moves");
    if (moves && !json_is_boolean(moves))
        return gf_fail(c->error, "%s.moves: expected true or false", repeat->key);
    if (!json_is_true(moves))
        return true;
    bool has_reals = false;
    for (int i = 0; i < line->variable_count; i++)
        has_reals |= layout->variables[line->first_variable + i].is_real;
    if (repeat->parent || layout->moves || line->kind != &gf_line_kind || line->next || has_reals)
        return gf_fail(c->error,
                       "%s.moves: a case has one list of moves, in no other repeat, and a move is "
                       "one line of whole numbers or words",
                       repeat->key);
    if (json_object_get(json, "distinct") || json_object_get(json, "increasing"))
        return gf_fail(c->error,
                       "%s.moves: does not go with distinct or increasing; let gridfuzz_legal say "
                       "which moves may follow",
                       repeat->key);
    for (int i = 0; i < layout->sum_count; i++)
        if (layout->summed_repeats[i] == id)
            return gf_fail(c->error, "%s.moves: does not go with a sum over them", repeat->key);
    layout->moves = id;
    if (gf_variable_of(layout, repeat->count) != GF_NONE && !repeat->until)
        layout->variables[gf_variable_of(layout, repeat->count)].counts_moves = true;
    return true;
}

static bool compile_repeat(gf_compiler *c, int parent, const json_t *json, const char *key) {
    const json_t *is_inline = json_object_get(json, "inline");
    if (!gf_has_only(json, key, "repeat input distinct increasing require inline until moves",
                     c->error))
        return false;
    if (is_inline && !json_is_boolean(is_inline))
        return gf_fail(c->error, "%s.inline: expected true or false", key);
    if (c->depth == DEEPEST_REPEAT)
        return gf_fail(c->error, "%s: repeats are nested more than %d deep", key, DEEPEST_REPEAT);
    gf_section *repeat = gf_compile_section(c, parent, &gf_repeat_kind, key);
    if (!repeat)
        return false;
    int id = c->layout->section_count - 1;
    gf_compiler inside = *c;
    inside.depth++;
    inside.is_inline = repeat->is_inline = c->is_inline || json_is_true(is_inline);
    return compile_count(repeat, c, json) &&
           compile_block(&inside, id, json, gf_keep(c->words, "%s.", key)) &&
           compile_order(&inside, id, json, key) && compile_moves(c, id, json);
}

static bool compile_block(gf_compiler *c, int owner, const json_t *json, const char *prefix) {
    const json_t *input = json_object_get(json, "input");
    bool ok = json_array_size(input) > 0 ||
              gf_fail(c->error, "%sinput: expected a list of sections", prefix);
    for (size_t i = 0; ok && i < json_array_size(input); i++) {
        const json_t *section = json_array_get(input, i);
        const char *key = gf_keep(c->words, "%sinput[%zu]", prefix, i);
        if (json_is_string(section))
            ok = compile_line(c, owner, json_string_value(section), key);
        else if (json_object_get(section, "grid"))
            ok = gf_compile_grid(c, owner, section, key);
        else if (json_object_get(section, "repeat"))
            ok = compile_repeat(c, owner, section, key);
        else
            ok = gf_fail(c->error,
                         "%s: expected names in a string, {\"grid\": ...} or {\"repeat\": ...}",
                         key);
    }
    return ok && compile_requirements(c, owner, json_object_get(json, "require"),
                                      gf_keep(c->words, "%srequire", prefix));
}

static bool all_limits_are_used(const gf_compiler *c) {
    GF_AUTO(gf_list) names = {0};
    for (void *at = json_object_iter(c->limits); at; at = json_object_iter_next(c->limits, at))
        gf_list_add_words(&names, json_object_iter_key(at));
    for (size_t i = 0; i < names.count; i++)
        if (gf_variable_named(c->layout, names.items[i]) == GF_NONE)
            return gf_fail(c->error, "limits.%s: the input has no such value", names.items[i]);
    return true;
}

static bool is_plain(const gf_layout *layout, const gf_section *repeat) {
    const gf_section *line = &layout->sections[repeat->first];
    bool plain = repeat->kind == &gf_repeat_kind && !repeat->until && line->kind == &gf_line_kind &&
                 !line->next;
    for (int i = 0; plain && i < line->variable_count; i++)
        plain = !layout->variables[line->first_variable + i].has_dependent_limits;
    for (int i = 0; plain && i < layout->constraint_count; i++)
        plain = layout->constraints[i].section != repeat->first;
    return plain;
}

static int64_t most_size(const gf_layout *layout) {
    int64_t size = 0;
    for (int id = 1; id < layout->section_count; id++) {
        const gf_section *section = &layout->sections[id];
        const gf_grid_rules *grid = &layout->grids[section->grid];
        int64_t each = (section->slot != GF_NONE) + gf_max(0, layout->terms[section->count].max);
        if (section->kind == &gf_grid_kind)
            each += (int64_t)grid->rows.max * grid->columns.max;
        size += gf_min(each * section->most_instances, GF_MAX_FILE_CELLS);
    }
    return size;
}

bool gf_compile_layout(gf_layout *layout, gf_words *words, json_t *json, gf_error *error) {
    gf_compiler c = {layout, words, json_object_get(json, "limits"), .error = error};
    gf_layout_init(layout);
    if (c.limits && !json_is_object(c.limits))
        return gf_fail(error, "limits: expected an object such as {\"R C\": [1, 8]}");
    if (!compile_block(&c, 0, json, "") || !all_limits_are_used(&c) ||
        !gf_compile_outputs(&c, json_object_get(json, "outputs")))
        return false;
    gf_find_places(layout);
    for (int id = 1; id < layout->section_count; id++)
        layout->sections[id].is_plain = is_plain(layout, &layout->sections[id]);
    layout->most_size = most_size(layout);
    if (!json_object_get(json, "clock"))
        return true;
    layout->clock = gf_variable_named(layout, gf_json_get(json, "clock"));
    const gf_variable *clock = layout->clock == GF_NONE ? NULL : &layout->variables[layout->clock];
    return (clock && layout->sections[clock->section].parent == 0 && !clock->words &&
            !clock->is_real) ||
           gf_fail(error, "clock: expected the name of a whole number that is in no repeat");
}
