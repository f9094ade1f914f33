#include "description/arrays.h"

#include "input/arrays.h"
#include "support/suggest.h"

enum { LARGEST_ALIGNMENT = 4096 };

static const char *key_in(const gf_array *array, const gf_compiler *c, const char *name) {
    return gf_keep(c->words, "%s.%s", array->key, name);
}

static bool compile_type(gf_array *array, gf_compiler *c, const json_t *json) {
    GF_AUTO(gf_list) known = {0};
    gf_error cause;
    if (!json_object_get(json, "type"))
        return true;
    c->layout->is_typed = array->is_typed = true;
    for (array->element = GF_INT8; array->element < GF_ELEMENTS; array->element++) {
        if (strcmp(gf_element_names[array->element], gf_json_get(json, "type")) == 0)
            return true;
        gf_list_add(&known, gf_element_names[array->element]);
    }
    gf_fail_unknown(&cause, "type", gf_json_get(json, "type"), &known);
    return gf_fail(c->error, "%s.type: %s", array->key, cause.message);
}

bool gf_compile_array(gf_array *array, gf_compiler *c, const json_t *json, const char *key) {
    static const char *const names[GF_DIMENSIONS] = {"layers", "rows", "columns"};
    *array = (gf_array){.name = "", .key = key, .grid = GF_NONE};
    if (!gf_read_word(&array->name, c->words, json_object_get(json, "grid"),
                      key_in(array, c, "grid"), c->error) ||
        !gf_check_new_name(c, array->name, key) || !compile_type(array, c, json))
        return false;
    for (int i = json_object_get(json, "layers") ? GF_LAYERS : GF_ROWS; i < GF_DIMENSIONS; i++)
        if (!gf_compile_size(&array->sides[i], c, json_object_get(json, names[i]),
                             key_in(array, c, names[i]), GF_MAX_SIDE))
            return false;
    for (gf_names rest = c->layout->terms[array->sides[GF_COLUMNS]].names; rest; rest &= rest - 1)
        c->layout->variables[__builtin_ctzll(rest)].is_width = true;
    return true;
}

static bool compile_stride(gf_array *array, gf_compiler *c, const json_t *value) {
    const char *key = key_in(array, c, "stride");
    if (!gf_compile_number(&array->stride, c, value, key))
        return false;
    const gf_term *stride = &c->layout->terms[array->stride];
    for (gf_names rest = stride->names; rest; rest &= rest - 1)
        c->layout->variables[__builtin_ctzll(rest)].is_stride = true;
    return stride->max <= GF_MAX_STRIDE ||
           gf_fail(c->error, "%s: must stay at most %d", key, GF_MAX_STRIDE);
}

static bool compile_alignment(gf_array *array, gf_compiler *c, const json_t *value) {
    json_int_t least = (json_int_t)gf_size_of(array->element);
    json_int_t align = value ? json_integer_value(value) : least;
    array->align = (int)gf_clamp(align, least, LARGEST_ALIGNMENT);
    return (array->align == align && (align & (align - 1)) == 0) ||
           gf_fail(c->error, "%s.align: expected a power of two from %d to %d, in bytes",
                   array->key, (int)least, LARGEST_ALIGNMENT);
}

static bool compile_allowed_error(gf_array *array, gf_compiler *c, const json_t *json) {
    const json_t *within = json_object_get(json, "within");
    const json_t *ulps = json_object_get(json, "ulps");
    const json_t *relative = json_object_get(json, "tolerance");
    if ((ulps || relative) && !gf_is_float(array->element))
        return gf_fail(c->error,
                       "%s.%s: is for floats; to let whole numbers differ, give \"within\"",
                       array->key, ulps ? "ulps" : "tolerance");
    if (within && (!json_is_number(within) || json_number_value(within) < 0))
        return gf_fail(c->error, "%s.within: expected a number from 0, such as 1 or 1e-6",
                       array->key);
    if (ulps && (!json_is_integer(ulps) || json_integer_value(ulps) < 0))
        return gf_fail(c->error, "%s.ulps: expected a whole number from 0", array->key);
    if (relative && !(json_is_number(relative) && gf_is_tolerance(json_number_value(relative))))
        return gf_fail(c->error, "%s.tolerance: expected a number from 0 to below 1, such as 1e-6",
                       array->key);
    array->allowed =
        (gf_allowed_error){within || ulps || relative, json_number_value(within),
                           json_number_value(relative), (uint64_t)json_integer_value(ulps)};
    if (!gf_is_float(array->element) &&
        array->allowed.absolute >= (double)gf_all_bits(array->element))
        return gf_fail(c->error, "%s.within: would let any %s pass for any other", array->key,
                       gf_element_names[array->element]);
    return true;
}

bool gf_compile_memory(gf_array *array, gf_compiler *c, const json_t *json) {
    const json_t *stride = json_object_get(json, "stride");
    return (!stride || compile_stride(array, c, stride)) &&
           compile_alignment(array, c, json_object_get(json, "align")) &&
           compile_allowed_error(array, c, json);
}

static bool compile_output(gf_compiler *c, const json_t *json, const char *key) {
    gf_array array;
    if (!json_object_get(json, "grid"))
        return gf_fail(
            c->error,
            "%s: expected {\"grid\": NAME, \"rows\": ..., \"columns\": ..., \"type\": ...}", key);
    if (!gf_has_only(json, key, GF_ARRAY_KEYS, c->error) || !gf_compile_array(&array, c, json, key))
        return false;
    if (array.element == GF_CODES)
        return gf_fail(c->error, "%s.type: is missing; give one such as \"uint8\" or \"float32\"",
                       key);
    if (!gf_compile_memory(&array, c, json))
        return false;
    c->layout->arrays[c->layout->array_count++] = array;
    return true;
}

/* With no requirement to narrow them, the limits alone show what trial cases might be too small to.
 */
static bool check_limits(const gf_array *array, const gf_compiler *c) {
    const gf_term *terms = c->layout->terms;
    double cells = 1;
    for (int i = 0; i < GF_DIMENSIONS; i++)
        cells *= array->sides[i] ? (double)terms[array->sides[i]].max : 1;
    if (array->grid == GF_NONE && cells > GF_MAX_OUTPUT_CELLS)
        return gf_fail(c->error, "%s: " GF_TOO_LARGE_AN_OUTPUT " for some values within the limits",
                       array->key);
    return !array->stride || terms[array->stride].max >= terms[array->sides[GF_COLUMNS]].max ||
           gf_fail(c->error,
                   "%s.stride: " GF_TOO_SHORT_A_STRIDE " for some values within the limits",
                   array->key);
}

bool gf_compile_outputs(gf_compiler *c, const json_t *list) {
    if (list && (!json_is_array(list) || json_array_size(list) > GF_MAX_OUTPUTS))
        return gf_fail(c->error, "outputs: expected a list of at most %d grids", GF_MAX_OUTPUTS);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!compile_output(c, json_array_get(list, i), gf_keep(c->words, "outputs[%zu]", i)))
            return false;
    for (int i = 0; c->layout->constraint_count == 0 && i < c->layout->array_count; i++)
        if (!check_limits(&c->layout->arrays[i], c))
            return false;
    return true;
}
