#include "executors/models/call_glue.h"

#include "compare/views.h"
#include "executors/build/attempt.h"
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
static void add_place(gf_text *out, const char *sim, const char *key) {
    gf_text_printf(out, "\n#line 1 \"%s.json: ", sim);
    for (; *key; key++)
        gf_text_printf(out, *key < ' ' || strchr("\"\\?", *key) ? "\\%03o" : "%c",
                       (unsigned char)*key);
    gf_text_puts(out, ".call\"\n");
}

/* The description's names come before the user's macros. */
static void add_names(gf_text *out, const gf_layout *layout) {
    for (const gf_variable *v = layout->variables; v < layout->variables + layout->variable_count;
         v++)
        gf_text_printf(out, "#undef %s\n%s %s = %s(gf_case, \"%s\"); (void)%s;\n", v->range.name,
                       v->is_real ? "double" : "int64_t", v->range.name,
                       v->is_real ? "gf_real" : "gf_value", v->range.name, v->range.name);
    for (int i = 0; i < layout->array_count; i++) {
        const char *name = layout->arrays[i].name;
        const char *type = gf_c_type_of(&layout->arrays[i]);
        gf_text_printf(out, "#undef %s\n%s *%s = (%s *)gf_array_at(gf_case, %d); (void)%s;\n", name,
                       type, name, type, i, name);
    }
}

/* C has no way to keep a value that may be void but to spell its expression thrice. */
static gf_text glue_of(const gf_code *code, const gf_simulation *sim, const char *key) {
    static const char *const pieces[] = {
        "#ifdef __cplusplus\n(",
        "), gf_nothing();\n#else\n"
        "__auto_type gf_given = __builtin_choose_expr(__builtin_types_compatible_p(void, "
        "__typeof__((",
        "))), ((", "), (gf_nothing){0}), (", "));"};
    GF_AUTO(gf_text) expression = gf_expression_of_call(code);
    gf_text glue = {0};
    gf_add_includes_of_call(&glue, code);
    gf_text_printf(&glue, "#define GF_HAS_CLOCK %d\n#include <gridfuzz/call_glue.h>\n",
                   sim->shape.layout->clock != GF_NONE);
    gf_text_puts(&glue, "static void gf_call(const gf_input *gf_case) {");
    add_place(&glue, sim->name, key);
    add_names(&glue, sim->shape.layout);
    for (size_t i = 0; i < GF_COUNT(pieces); i++) {
        gf_text_puts(&glue, pieces[i]);
        add_place(&glue, sim->name, key);
        gf_text_printf(&glue, "%s\n",
                       i + 1 < GF_COUNT(pieces) ? expression.data
                                                : "GF_KEEPER_OF(gf_given)(gf_given);");
    }
    gf_text_puts(&glue, "#endif\n}\n");
    return glue;
}

static bool can_be_called(const gf_code *code, const gf_layout *layout, gf_error *error) {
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

bool gf_write_call_glue(gf_code *code, const gf_simulation *sim, const char *key, gf_error *error) {
    gf_error cause;
    gf_path path;
    if (!can_be_called(code, sim->shape.layout, &cause))
        return gf_fail(error, "%s.json: %s.call: %s", sim->name, key, cause.message);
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
