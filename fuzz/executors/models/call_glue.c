#include "executors/models/call_glue.h"

#include "compare/views.h"
#include "executors/build/attempt.h"
#include "executors/build/build.h"
#include "executors/build/cache.h"
#include "executors/build/flags.h"

static bool is_source(const char *file) {
    return !gf_is_header(file) && !gf_is_object(file) && !gf_is_assembly(file);
}

static bool is_included(const gf_code *code, size_t index) {
    char *const *files = code->words.items;
    for (size_t i = 0; i < code->words.count && is_source(files[index]); i++)
        if (gf_is_header(files[i]) || (i < index && is_source(files[i])))
            return false;
    return gf_is_header(files[index]) || is_source(files[index]);
}

void gf_add_includes_of_call(gf_text *out, const gf_code *code) {
    for (size_t i = 0; i < code->words.count; i++)
        if (is_included(code, i))
            gf_text_printf(out, "#include \"%s\"\n", code->words.items[i]);
}

/* An included source decides. Headers named .h go by the sources or the flags beside them. */
static bool is_in_cxx(const gf_code *code) {
    bool has_cxx = false;
    for (size_t i = 0; i < code->words.count; i++) {
        const char *file = code->words.items[i];
        bool is_cxx =
            (is_source(file) || gf_is_header(file)) && !gf_has_word(".c .h", gf_extension(file));
        if (is_source(file) && is_included(code, i))
            return is_cxx;
        has_cxx |= is_cxx;
    }
    return has_cxx;
}

bool gf_is_call_in_cxx(const gf_code *code) {
    return gf_is_cxx(code->units.items[0], &gf_dialects[code->dialect]);
}

gf_text gf_expression_of_call(const gf_code *code) {
    size_t size = strlen(code->call);
    while (size > 0 && strchr(" \t\r\n;", code->call[size - 1]))
        size--;
    return gf_textf("%.*s", (int)size, code->call);
}

const char *gf_c_type_of(const gf_array *array) {
    return array->is_of_chars ? "char" : gf_c_types[array->element];
}

/* What follows is then at the description's key, in the compiler's messages. */
static void add_place(gf_text *out, const char *sim, const char *key, const char *inner_key) {
    GF_AUTO(gf_text) place = gf_textf("%s.json: %s%s", sim, key, inner_key);
    gf_text_puts(out, "\n#line 1 \"");
    for (const char *at = place.data; *at; at++)
        gf_text_printf(out, *at < ' ' || strchr("\"\\?", *at) ? "\\%03o" : "%c",
                       (unsigned char)*at);
    gf_text_puts(out, "\"\n");
}

/* The description's names come before the user's macros. */
static void add_names(gf_text *out, const gf_simulation *sim) {
    const gf_layout *layout = sim->shape.layout;
    for (int id = 0; id < layout->variable_count; id++) {
        const char *name = layout->variables[id].range.name;
        bool is_real = layout->variables[id].is_real;
        gf_text_printf(out, "\n#undef %s", name);
        add_place(out, sim->name, "limits.", name);
        gf_text_printf(out, "%s %s = gf_arguments[%d].%s; (void)%s;",
                       is_real ? "double" : "int64_t", name, id, is_real ? "gf_real" : "gf_whole",
                       name);
    }
    for (int i = 0; i < layout->array_count; i++) {
        const char *name = layout->arrays[i].name;
        const char *type = gf_c_type_of(&layout->arrays[i]);
        gf_text_printf(out, "\n#undef %s", name);
        add_place(out, sim->name, layout->arrays[i].key, ".grid");
        gf_text_printf(out, "%s *%s = (%s *)gf_arguments[%d].gf_cells; (void)%s;", type, name, type,
                       layout->variable_count + i, name);
    }
}

/* Numeric code may well have a macro called `real`, which must not reach our own headers. */
static void add_for_each_own_word(gf_text *out, bool hides) {
    GF_AUTO(gf_list) words = {0};
    gf_list_add_words(&words,
                      "T arguments bits cells columns function holds input kind move moves name "
                      "pointer property real reals result rows text unused value view whole why");
    for (size_t i = 0; i < words.count; i++)
        if (hides)
            gf_text_printf(out, "#pragma push_macro(\"%s\")\n#undef %s\n", words.items[i],
                           words.items[i]);
        else
            gf_text_printf(out, "#pragma pop_macro(\"%s\")\n", words.items[i]);
}

/* C has no way to keep a value that may be void but to spell its expression thrice. */
static gf_text glue_of(const gf_code *code, const gf_simulation *sim, const char *key) {
    static const char *const pieces[] = {
        "\n#ifdef __cplusplus\n(",
        "), gf_nothing();\n#else\n__auto_type gf_given = GF_CHOOSE(GF_SAME(void, __typeof__((",
        "))), ((", "), (gf_nothing){0}), (", "));"};
    GF_AUTO(gf_text) expression = gf_expression_of_call(code);
    gf_text glue = {0};
    gf_add_includes_of_call(&glue, code);
    add_for_each_own_word(&glue, true);
    gf_text_printf(&glue, "#define GF_HAS_CLOCK %d\n#include <gridfuzz/call_glue.h>\n",
                   sim->shape.layout->clock != GF_NONE);
    add_for_each_own_word(&glue, false);
    gf_text_puts(&glue, "static void gf_call(const gf_argument *gf_arguments) {");
    add_names(&glue, sim);
    for (size_t i = 0; i < GF_COUNT(pieces); i++) {
        gf_text_puts(&glue, pieces[i]);
        add_place(&glue, sim->name, key, ".call");
        gf_text_printf(&glue, "%s\n",
                       i + 1 < GF_COUNT(pieces) ? expression.data : "GF_KEEP(gf_given);");
    }
    gf_text_puts(&glue, "#endif\n}\n");
    return glue;
}

static bool can_be_called(const gf_layout *layout, gf_error *error) {
    if (!layout)
        return gf_fail(error, "needs a description of version 2, whose grids have names");
    for (int id = 1; id < layout->section_count; id++)
        if (layout->sections[id].kind == &gf_repeat_kind)
            return gf_fail(error,
                           "cannot be given %s, which is a repeat; a list can be a grid of one row",
                           layout->sections[id].key);
    for (int i = 0; i < layout->array_count; i++)
        if (strlen(layout->arrays[i].name) >= sizeof(gf_item){0}.name ||
            strcmp(layout->arrays[i].name, GF_RESULT) == 0)
            return gf_fail(
                error,
                "cannot be given the grid %s; a name has at most %zu bytes, and \"" GF_RESULT
                "\" is the call's value",
                layout->arrays[i].name, sizeof(gf_item){0}.name - 1);
    return true;
}

static bool can_be_included(const gf_code *code, gf_error *error) {
    bool has_any = false;
    for (size_t i = 0; i < code->words.count; i++) {
        if (is_included(code, i) && strpbrk(code->words.items[i], "\"\n"))
            return gf_fail(error, "cannot include %s, whose path has a quote or a line break",
                           code->words.items[i]);
        has_any |= is_included(code, i);
    }
    return has_any ||
           gf_fail(error, "has no header and no source in \"link\" that declares what it calls");
}

static void list_parameters(gf_code *code, const gf_layout *layout) {
    gf_list_free(&code->parameters);
    for (int id = 0; id < layout->variable_count; id++)
        gf_list_addf(&code->parameters, "%s %s", layout->variables[id].range.name,
                     layout->variables[id].is_real ? "f64" : "i64");
    for (int i = 0; i < layout->array_count; i++) {
        gf_element element = layout->arrays[i].element;
        gf_list_addf(&code->parameters, "%s [%c%zu]", layout->arrays[i].name,
                     *gf_element_names[element], 8 * gf_size_of(element));
    }
    code->is_called_each_tick = layout->clock != GF_NONE;
}

bool gf_write_call_glue(gf_code *code, const gf_simulation *sim, const char *key, gf_error *error) {
    gf_error cause;
    gf_path path;
    bool is_native = gf_language_of(code) == &gf_native;
    code->place_of_call = gf_namef("%s.json: %s.call", sim->name, key);
    if (!can_be_called(sim->shape.layout, &cause) || (is_native && !can_be_included(code, &cause)))
        return gf_fail(error, "%s: %s", code->place_of_call.s, cause.message);
    list_parameters(code, sim->shape.layout);
    if (!is_native) /* the others write their own, as they are built */
        return true;
    GF_AUTO(gf_text) glue = glue_of(code, sim, key);
    if (!gf_cache_text(&path, is_in_cxx(code) ? "call.cpp" : "call.c", &glue, error))
        return false;
    code->is_model = true;
    gf_list_free(&code->units);
    gf_list_add(&code->units, path.s);
    for (size_t i = 0; i < code->words.count; i++)
        if (!is_included(code, i))
            gf_list_add(&code->units, code->words.items[i]);
    return true;
}
