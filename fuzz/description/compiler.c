#include "description/compiler.h"

#include "input/arrays.h"
#include "input/reals.h"

static const int64_t bound = (int64_t)1 << 62;

bool gf_compile_number(gf_expression *expression, gf_compiler *c, const json_t *value,
                       const char *key) {
    if (json_integer_value(value) == INT64_MIN)
        return gf_fail(c->error, "%s: can overflow; it must stay within 2^62 of zero", key);
    if (json_is_integer(value))
        return gf_combine(
            expression, c->layout,
            (gf_term){.op = GF_OP_NUMBER, .number = json_integer_value(value), .key = key},
            c->error);
    if (!json_is_string(value))
        return gf_fail(c->error, "%s: %s a whole number, or an expression in quotes", key,
                       value ? "expected" : "is missing; give");
    return gf_parse_expression(expression, c->layout, c->visible, json_string_value(value), key,
                               c->error);
}

bool gf_compile_size(gf_expression *expression, gf_compiler *c, const json_t *value,
                     const char *key, int most) {
    if (!gf_compile_number(expression, c, value, key))
        return false;
    const gf_term *term = &c->layout->terms[*expression];
    if (term->max > most)
        return gf_fail(c->error, "%s: %s, and must stay at most %d", key,
                       term->max == INT64_MAX ? "can overflow"
                                              : gf_namef("can reach %lld", (long long)term->max).s,
                       most);
    for (gf_names rest = term->names; rest; rest &= rest - 1)
        c->layout->variables[__builtin_ctzll(rest)].is_size = true;
    return true;
}

gf_section *gf_compile_section(gf_compiler *c, int parent, const gf_section_kind *kind,
                               const char *key) {
    gf_layout *layout = c->layout;
    if (layout->section_count == GF_MAX_SECTIONS) {
        gf_set_error(c->error, "%s: there are more than %d sections", key, GF_MAX_SECTIONS - 1);
        return NULL;
    }
    const gf_section *owner = &layout->sections[parent];
    int64_t rounds = parent ? gf_max(0, layout->terms[owner->count].max) : 1;
    gf_section *section = gf_add_section(layout, parent, kind);
    section->key = key;
    section->most_instances = gf_min(owner->most_instances * rounds, GF_MAX_FILE_CELLS);
    return section;
}

bool gf_check_new_name(gf_compiler *c, const char *name, const char *key) {
    enum { LONGEST_NAME = 64 };
    if (!*name || name[gf_name_size(name)] || strlen(name) > LONGEST_NAME)
        return gf_fail(c->error, "%s: '%.80s' is no name; use up to %d letters, digits and '_'",
                       key, name, LONGEST_NAME);
    return (gf_variable_named(c->layout, name) == GF_NONE && !gf_array_named(c->layout, name)) ||
           gf_fail(c->error, "%s: '%s' is named twice", key, name);
}

static bool compile_words(gf_variable *v, gf_compiler *c, const json_t *limit, const char *key) {
    const json_t *list = json_object_get(limit, "of");
    if (!gf_has_only(limit, key, "of", c->error))
        return false;
    if (json_array_size(list) == 0 || json_array_size(list) > 256)
        return gf_fail(c->error, "%s.of: expected a list of 1 to 256 words or numbers", key);
    if (!gf_read_words(&v->words, c->words, list, key, c->error))
        return false;
    for (const char *const *word = v->words; *word; word++) {
        if (!**word || strpbrk(*word, " \t\r\n\v\f,;"))
            return gf_fail(c->error, "%s.of: '%s' is empty, or holds a blank, ',' or ';'", key,
                           *word);
        for (const char *const *earlier = v->words; earlier < word; earlier++)
            if (strcmp(*earlier, *word) == 0)
                return gf_fail(c->error, "%s.of: '%s' is listed twice", key, *word);
    }
    v->range.max = (int64_t)json_array_size(list) - 1;
    return true;
}

static bool compile_reals(gf_variable *v, gf_compiler *c, const json_t *limit, const char *key) {
    double ends[2];
    if (json_unpack((json_t *)limit, "{sFsF}", "min", &ends[0], "max", &ends[1]) != 0 ||
        ends[0] > ends[1])
        return gf_fail(c->error, "%s: min and max must be numbers, in that order", key);
    v->is_real = true;
    v->range.min = gf_store_real(ends[0]);
    v->range.max = gf_store_real(ends[1]);
    return true;
}

static bool compile_range(gf_variable *v, gf_compiler *c, const json_t *const ends[3],
                          const char *key) {
    if (!gf_compile_number(&v->least, c, ends[0], key) ||
        !gf_compile_number(&v->most, c, ends[1], key) ||
        (ends[2] && !gf_compile_number(&v->step, c, ends[2], key)))
        return false;
    const gf_term *terms = c->layout->terms;
    v->has_dependent_limits =
        v->step || terms[v->least].op != GF_OP_NUMBER || terms[v->most].op != GF_OP_NUMBER;
    v->range.min = terms[v->least].min;
    v->range.max = terms[v->most].max;
    if (v->range.min <= -bound || v->range.max >= bound)
        return gf_fail(c->error, "%s: can overflow; it must stay within 2^62 of zero", key);
    if (v->step && terms[v->step].max < 1)
        return gf_fail(c->error, "%s: the step must be at least 1", key);
    return v->range.min <= v->range.max || gf_fail(c->error, "%s: the range is empty", key);
}

static bool compile_limit(gf_variable *v, gf_compiler *c, const json_t *limit, const char *key) {
    if (json_object_get(limit, "of"))
        return compile_words(v, c, limit, key);
    if (json_is_object(limit) && !gf_has_only(limit, key, "min max real of", c->error))
        return false;
    if (json_is_true(json_object_get(limit, "real")))
        return compile_reals(v, c, limit, key);
    if (json_is_object(limit))
        return compile_range(
            v, c,
            (const json_t *[]){json_object_get(limit, "min"), json_object_get(limit, "max"), NULL},
            key);
    if (json_array_size(limit) != 2 && json_array_size(limit) != 3)
        return gf_fail(c->error, "%s: %s [least, most], [least, most, step] or {\"of\": [...]}",
                       key, limit ? "expected" : "is missing; give");
    return compile_range(v, c,
                         (const json_t *[]){json_array_get(limit, 0), json_array_get(limit, 1),
                                            json_array_get(limit, 2)},
                         key);
}

bool gf_compile_variable(gf_compiler *c, gf_section *line, const char *name, const json_t *limit,
                         const char *key) {
    int id = c->layout->variable_count;
    if (id == GF_MAX_NAMES || line->variable_count == GF_MAX_HEADER)
        return gf_fail(c->error, "%s: a line has at most %d names, and a description %d", line->key,
                       GF_MAX_HEADER, GF_MAX_NAMES);
    if (!gf_check_new_name(c, name, line->key) ||
        !compile_limit(gf_add_variable(c->layout, line, (gf_range){name, 0, 0}), c, limit, key))
        return false;
    c->visible.variables |= gf_name_bit(id);
    return true;
}
