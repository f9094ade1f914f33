#include "description/cells.h"

#include "input/expression.h"
#include "input/reals.h"

typedef struct {
    gf_grid_rules *rules;
    gf_shape *shape;
    gf_array *array;
    gf_compiler *c;
    const char *key;
} cells;

static bool refuse_outside_type(const cells *g, const char *number) {
    return gf_fail(g->c->error, "%s: %s is outside the type %s", g->key, number,
                   gf_element_names[g->array->element]);
}

static bool is_in_type(const cells *g, const char *number) {
    gf_bits bits = 0;
    return gf_parse_element(&bits, g->array->element, number, strlen(number)) ||
           refuse_outside_type(g, number);
}

static bool are_characters(const char *const *words, const json_t *list) {
    for (size_t i = 0; words[i]; i++)
        if (strlen(words[i]) != 1 || json_is_integer(json_array_get(list, i)))
            return false;
    return !gf_are_numbers(words);
}

/* Reals become words too, as they are written in a case. */
static json_t *with_reals_as_words(const json_t *list) {
    json_t *words = json_copy((json_t *)list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        GF_AUTO(gf_text) word = {0};
        if (!json_is_real(json_array_get(list, i)))
            continue;
        gf_text_real(&word, json_real_value(json_array_get(list, i)));
        json_array_set_new(words, i, json_string(word.data));
    }
    return words;
}

static bool compile_list(const cells *g, const json_t *list) {
    gf_array *array = g->array;
    bool is_typed = array->element != GF_CODES;
    if (json_array_size(list) == 0 || json_array_size(list) > 256)
        return gf_fail(g->c->error,
                       "%s: expected a list of 1 to 256 values, or {\"min\": A, \"max\": B}",
                       g->key);
    json_auto_t *words = is_typed ? with_reals_as_words(list) : json_incref((json_t *)list);
    if (!gf_read_words(&g->shape->cells, g->c->words, words, g->key, g->c->error))
        return false;
    g->rules->lists_characters = are_characters(g->shape->cells, list);
    array->is_of_chars = !is_typed && g->rules->lists_characters;
    if (!is_typed)
        array->element = array->is_of_chars ? GF_UINT8 : GF_INT32;
    for (const char *const *word = g->shape->cells;
         is_typed && !g->rules->lists_characters && *word; word++)
        if (!is_in_type(g, *word))
            return false;
    return true;
}

static bool compile_float_end(uint64_t *rank, const cells *g, const json_t *value) {
    gf_element element = g->array->element;
    if (!value)
        return true;
    if (!json_is_number(value))
        return gf_fail(g->c->error, "%s: min and max must be numbers, in that order", g->key);
    gf_bits end = gf_bits_of_real(element, json_number_value(value));
    *rank = gf_rank_of(element, end);
    return (end & ~gf_top_bit(element)) < gf_infinity(element) ||
           refuse_outside_type(g, gf_namef("%g", json_number_value(value)).s);
}

static bool compile_floats(const cells *g, const json_t *json, bool is_special) {
    bool is_typed = g->array->element != GF_CODES;
    gf_element element = g->array->element = is_typed ? g->array->element : GF_FLOAT64;
    gf_cell_range *range = &g->rules->range;
    uint64_t largest = gf_rank_of(element, gf_infinity(element) - 1);
    *range = (gf_cell_range){element, gf_all_bits(element) - largest, largest,
                             is_special || !is_typed, is_special};
    if (!compile_float_end(&range->lowest, g, json_object_get(json, "min")) ||
        !compile_float_end(&range->highest, g, json_object_get(json, "max")))
        return false;
    return range->lowest <= range->highest ||
           gf_fail(g->c->error, "%s: min and max must be numbers, in that order", g->key);
}

/* `end` becomes the furthest that the value can lie. Only a grid with a type may leave one out. */
static bool compile_integer_end(int64_t *end, gf_expression *expression, const cells *g,
                                const json_t *json, bool is_most) {
    const json_t *value = json_object_get(json, is_most ? "max" : "min");
    bool is_typed = g->array->element != GF_CODES;
    if (is_typed && (!value || json_is_integer(value))) {
        *end = value ? json_integer_value(value) : is_most ? INT64_MAX : INT64_MIN;
    } else if (gf_compile_number(expression, g->c, value, g->key)) {
        const gf_term *term = &g->c->layout->terms[*expression];
        *end = is_most ? term->max : term->min;
    } else {
        return false;
    }
    return !is_typed || !value || is_in_type(g, gf_namef("%lld", (long long)*end).s);
}

/* Few values are marks more than they are numbers, and are held as codes. */
static bool compile_integers(const cells *g, const json_t *json) {
    gf_array *array = g->array;
    int64_t least = 0;
    int64_t most = 0;
    if (!compile_integer_end(&least, &g->rules->least_cell, g, json, false) ||
        !compile_integer_end(&most, &g->rules->most_cell, g, json, true))
        return false;
    if (least > most)
        return gf_fail(g->c->error, "%s: the range %lld to %lld is empty", g->key, (long long)least,
                       (long long)most);
    bool fits_32_bits = least >= INT32_MIN && most <= INT32_MAX;
    bool has_few = array->element == GF_CODES ? fits_32_bits && most - least <= UINT16_MAX
                                              : least >= 0 && most <= 9;
    if (array->element == GF_CODES)
        array->element = fits_32_bits ? GF_INT32 : GF_INT64;
    gf_element element = array->element;
    if (has_few) {
        g->shape->cell_min = least;
        g->shape->cell_max = most;
        return true;
    }
    g->rules->range = (gf_cell_range){
        element, gf_rank_of(element, gf_bits_of_integer(element, least)),
        json_object_get(json, "max") ? gf_rank_of(element, gf_bits_of_integer(element, most))
                                     : gf_all_bits(element),
        .has_specials = false};
    return true;
}

bool gf_compile_cells(gf_grid_rules *rules, gf_shape *shape, gf_array *array, gf_compiler *c,
                      const json_t *json) {
    const cells g = {rules, shape, array, c, gf_keep(c->words, "%s.cells", array->key)};
    const json_t *given = json_object_get(json, "cells");
    const json_t *special = json_object_get(json, "special");
    bool is_typed = array->element != GF_CODES;
    bool is_list = !json_is_object(given) && (given || !is_typed);
    bool says_real = json_is_true(json_object_get(given, "real"));
    bool is_of_floats = !is_list && (is_typed ? gf_is_float(array->element) : says_real);
    if (!is_list && !gf_has_only(given, g.key, "min max real", c->error))
        return false;
    if (says_real && !is_of_floats)
        return refuse_outside_type(&g, "a real");
    if (special && !(json_is_boolean(special) && is_of_floats))
        return gf_fail(c->error, "%s.special: is true or false, and for a range of floats",
                       array->key);
    if (!(is_list        ? compile_list(&g, given)
          : is_of_floats ? compile_floats(&g, given, json_is_true(special))
                         : compile_integers(&g, given)))
        return false;
    shape->separator = is_typed || !gf_holds_codes(rules) ? " " : NULL;
    return gf_read_word(&shape->separator, c->words, json_object_get(json, "separator"),
                        gf_keep(c->words, "%s.separator", array->key), c->error);
}
