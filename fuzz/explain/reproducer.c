#include "explain/reproducer.h"

#include "compare/cell_errors.h"
#include "compare/symmetry_check.h"
#include "executors/build/build.h"
#include "executors/models/call_glue.h"
#include "explain/reproducer_command.h"
#include "input/reals.h"
#include "modules/case_reading.h"
#include "modules/registers.h"
#include "system/install.h"

#include <math.h>

enum { LINE_COLUMNS = 96 };

typedef struct {
    gf_text *out;
    const gf_layout *layout;
    const gf_case *c;
    gf_case_reading *reading;
    gf_array_size sizes[GF_MAX_ARRAYS];
    gf_span expected; /* the reference's view at the failing step; empty if it has none */
    double tolerance;
    bool is_early;
} writer;

static const gf_item *expected_item(const writer *w, const char *name) {
    gf_span view = w->expected;
    const gf_item *item = gf_next_item(&view);
    while (item && strcmp(item->name, name) != 0)
        item = gf_next_item(&view);
    return item;
}

static void add_literal(gf_text *out, gf_element element, gf_bits cell) {
    size_t start = out->size;
    double real = gf_is_float(element) ? gf_as_real(element, cell) : 0;
    if (!isfinite(real) || (element == GF_INT64 && cell == gf_top_bit(element))) {
        gf_text_puts(out, isnan(real) ? "NAN"
                          : real > 0  ? "INFINITY"
                          : real < 0  ? "-INFINITY"
                                      : "INT64_MIN");
        return;
    }
    gf_text_element(out, element, cell);
    if (gf_is_float(element) && !strpbrk(out->data + start, ".e"))
        gf_text_puts(out, ".0");
    gf_text_puts(out, element == GF_FLOAT32 ? "f" : element == GF_UINT64 ? "u" : "");
}

static gf_bits cell_before(const writer *w, int index, size_t at) {
    const gf_array *array = &w->layout->arrays[index];
    if (array->grid == GF_NONE)
        return gf_junk_at(gf_junk_of(w->layout, w->c), array->element, index, at);
    const gf_case *grid =
        gf_part(w->c, &w->layout->sections[w->layout->grids[array->grid].section]);
    return gf_element_of_cell(w->reading, array->grid, gf_cell_at(grid, at));
}

/* All of its memory, a row to a line: as the call finds it or, with an item, as it should leave it.
 */
static void add_table(const writer *w, int index, const gf_item *after) {
    const gf_array *array = &w->layout->arrays[index];
    gf_array_size size = w->sizes[index];
    size_t columns = (size_t)size.columns;
    size_t padding = (size_t)size.stride - columns;
    gf_text_printf(w->out, "    static const %s %s_%s[] = {", gf_c_types[array->element],
                   array->name, after ? "after" : "before");
    for (size_t row = 0, line = 0; row < (size_t)size.rows; row++) {
        for (size_t column = 0; column < (size_t)size.stride; column++) {
            bool starts_line = column == 0 || w->out->size - line > LINE_COLUMNS;
            line = starts_line ? w->out->size : line;
            gf_text_printf(w->out, "%s%s", starts_line ? "\n        " : " ",
                           column == columns ? "/* padding */ " : "");
            add_literal(w->out, array->element,
                        column >= columns
                            ? gf_junk_at(gf_junk_of(w->layout, w->c), array->element, index,
                                         GF_JUNK_OF_PADDING + row * padding + column - columns)
                        : after ? gf_item_cell(after, row * columns + column)
                                : cell_before(w, index, row * columns + column));
            gf_text_puts(w->out, ",");
        }
    }
    gf_text_puts(w->out, gf_elements_in(size) > 0 ? "\n    };\n" : "0};\n");
}

static void add_declarations(const writer *w) {
    const gf_layout *layout = w->layout;
    for (int id = 0; id < layout->variable_count; id++) {
        const gf_variable *v = &layout->variables[id];
        int64_t held = *gf_value_in(w->c, layout, id);
        gf_text_printf(w->out, "    %s %s = ", v->is_real ? "double" : "int64_t", v->range.name);
        add_literal(w->out, v->is_real ? GF_FLOAT64 : GF_INT64,
                    v->is_real ? gf_bits_of_real(GF_FLOAT64, gf_real_of(held))
                               : (gf_bits)gf_model_value(w->reading, id, held));
        gf_text_puts(w->out, ";\n");
    }
    for (int i = 0; i < layout->array_count; i++) {
        const gf_array *array = &layout->arrays[i];
        const gf_item *after = expected_item(w, array->name);
        const char *name = array->name;
        gf_text_puts(w->out, "\n");
        add_table(w, i, NULL);
        if (after && !after->is_untouched)
            add_table(w, i, after);
        gf_text_printf(w->out,
                       "    repro_memory %s_memory = repro_place(%s_before, %zu, %d, %d);\n", name,
                       name, gf_elements_in(w->sizes[i]) * gf_size_of(array->element), array->align,
                       w->is_early);
        gf_text_printf(w->out, "    %s *%s = (%s *)%s_memory.start;\n", gf_c_type_of(array), name,
                       gf_c_type_of(array), name);
    }
}

/* The condition under which `got` is not `want`. */
static gf_text disagreement(gf_element element, const char *got, const char *want,
                            gf_leeway leeway) {
    gf_allowed_error error = leeway.own.is_given
                                 ? leeway.own
                                 : (gf_allowed_error){true, leeway.tolerance, leeway.tolerance, 0};
    if (gf_is_float(element))
        return gf_textf("!repro_agree(%s, %s, %zu, %.15g, %.15g, %llu)", got, want,
                        gf_size_of(element), error.absolute, error.relative,
                        (unsigned long long)error.ulps);
    if (leeway.own.absolute >= 1)
        return gf_textf("(%s > %s ? (uint64_t)%s - %s : (uint64_t)%s - %s) > %.0f", got, want, got,
                        want, want, got, floor(error.absolute));
    return gf_textf("%s != %s", got, want);
}

/* Without the reference's answer, only the padding is known. */
static void add_check(const writer *w, int index) {
    const gf_array *array = &w->layout->arrays[index];
    const gf_item *item = expected_item(w, array->name);
    gf_array_size size = w->sizes[index];
    const char *name = array->name;
    gf_name got = gf_namef("((%s *)%s_memory.start)[i_]", gf_c_types[array->element], name);
    gf_name want = gf_namef("%s_%s[i_]", name, item && !item->is_untouched ? "after" : "before");
    gf_text_printf(w->out, "    repro_faults += repro_has_stray_write(%s_memory, \"%s\");\n", name,
                   name);
    if (gf_elements_in(size) == 0 || (!item && size.stride == size.columns))
        return;
    gf_leeway leeway = item ? gf_leeway_of(item, w->layout, w->tolerance) : (gf_leeway){0};
    GF_AUTO(gf_text) differs = disagreement(array->element, "got", "want", leeway);
    bool is_exact = !leeway.own.is_given && !gf_is_float(array->element);
    const char *format = gf_is_float(array->element)
                             ? array->element == GF_FLOAT32 ? "%.9g" : "%.17g"
                         : array->element == GF_UINT64 ? "%llu"
                                                       : "%lld";
    const char *cast = gf_is_float(array->element)   ? ""
                       : array->element == GF_UINT64 ? "(unsigned long long)"
                                                     : "(long long)";
    gf_text_printf(
        w->out,
        "    for (size_t i_ = 0; i_ < %zu; i_++) {\n        %s got = %s, want = %s;\n        if (",
        gf_elements_in(size), gf_c_types[array->element], got.s, want.s);
    if (size.stride > size.columns && !(item && is_exact))
        gf_text_printf(w->out,
                       "i_ %% %d >= %d ? memcmp(&got, &want, sizeof got) != 0 : ", size.stride,
                       size.columns);
    size_t each = size.layers > 0 ? (size_t)(size.rows / size.layers) : 0;
    gf_name rows = each > 0 ? gf_namef("i_ / %zu, i_ / %d %% %zu", each * (size_t)size.stride,
                                       size.stride, each)
                            : gf_namef("i_ / %d", size.stride);
    gf_text_printf(
        w->out,
        "%s)\n            repro_faults += printf(\"%s%s[%%zu][%%zu] is %s, and should be %s\\n\",\n"
        "                                   %s, i_ %% %d, %sgot, %swant) > 0;\n    }\n",
        item ? differs.data : "0", name, each > 0 ? "[%zu]" : "", format, format, rows.s,
        size.stride, cast, cast);
}

static void add_check_of_result(const writer *w, const gf_item *result) {
    GF_AUTO(gf_text) want = {0};
    for (size_t i = 0; result->style == GF_AS_TEXT && i < gf_item_area(result); i++)
        *gf_text_extend(&want, 1) = (char)gf_item_cell(result, i);
    if (result->style != GF_AS_TEXT)
        add_literal(&want, result->element, gf_item_cell(result, 0));
    GF_AUTO(gf_text)
    differs = strcmp(gf_string(&want), GF_POINTS_ELSEWHERE) == 0
                  ? gf_textf("!repro_result")
                  : disagreement(result->element, "repro_result", want.data,
                                 gf_leeway_of(result, w->layout, w->tolerance));
    gf_text_printf(w->out,
                   "    if (%s)\n        repro_faults += puts(\"the result should be %s\") >= 0;\n",
                   differs.data, want.data);
}

static void add_call(const writer *w, const gf_code *code, int64_t ticks) {
    GF_AUTO(gf_text) call = gf_expression_of_call(code);
    const gf_item *result = expected_item(w, GF_RESULT);
    const char *type = !result                        ? ""
                       : result->style == GF_AS_TEXT  ? "const volatile void *"
                       : gf_is_float(result->element) ? "double"
                                                      : gf_c_types[result->element];
    gf_text_puts(w->out, "\n");
    if (result)
        gf_text_printf(w->out, "    %s repro_result = 0;\n", type);
    if (w->layout->clock != GF_NONE)
        gf_text_printf(w->out,
                       "    for (int64_t repro_tick = 0; repro_tick < %lld; repro_tick++)\n    ",
                       (long long)ticks);
    const char *end = strstr(call.data, "//") ? "\n" : "";
    if (result)
        gf_text_printf(w->out, "    repro_result = (%s)(%s%s);\n", type, call.data, end);
    else
        gf_text_printf(w->out, "    %s%s;\n", call.data, end);
    gf_text_puts(w->out, "\n    int repro_faults = 0;\n");
    for (int i = 0; i < w->layout->array_count; i++)
        add_check(w, i);
    if (result)
        add_check_of_result(w, result);
    gf_text_puts(w->out, "    return repro_faults > 0;\n}\n");
}

static bool has_floats(const writer *w) {
    const gf_item *result = expected_item(w, GF_RESULT);
    bool any = result && gf_is_float(result->element);
    for (int i = 0; i < w->layout->array_count; i++)
        any |= gf_is_float(w->layout->arrays[i].element);
    return any;
}

static bool add_helpers(gf_text *out, const char *name) {
    GF_AUTO(gf_text) text = {0};
    bool ok = gf_read_file(&text, gf_join(gf_data_path("runtime").s, name).s, GF_UNHEEDED);
    gf_text_printf(out, "\n%s", gf_string(&text));
    return ok;
}

static bool add_program(writer *w, const gf_code *code, const gf_verdict *verdict) {
    gf_bindings known = {0};
    gf_bind_block(&known, w->layout, 0, w->c);
    for (int i = 0; i < w->layout->array_count; i++)
        if (!gf_size_array(&w->sizes[i], &known, &w->layout->arrays[i]))
            return false;
    gf_text_puts(w->out, "#define main unused_main\n");
    gf_add_includes_of_call(w->out, code);
    gf_text_puts(w->out, "#undef main\n");
    if (!add_helpers(w->out, "reproducer_memory.h") ||
        (has_floats(w) && !add_helpers(w->out, "reproducer_floats.h")))
        return false;
    gf_text_puts(w->out, "\n");
    for (int id = 0; id < w->layout->variable_count; id++)
        gf_text_printf(w->out, "#undef %s\n", w->layout->variables[id].range.name);
    for (int i = 0; i < w->layout->array_count; i++)
        gf_text_printf(w->out, "#undef %s\n", w->layout->arrays[i].name);
    gf_text_puts(w->out, "\nint main(void) {\n");
    add_declarations(w);
    add_call(w, code, verdict->failure.step);
    return true;
}

static bool can_stand_alone(const gf_code *code, const gf_verdict *verdict) {
    gf_kind kind = verdict->failure.kind;
    return code->call && gf_language_of(code) == &gf_native && verdict->failure.has_step &&
           kind != GF_FLAKY && kind != GF_LEAK && !gf_is_of_symmetry(&verdict->failure) &&
           strcmp(verdict->failure.site, GF_KEPT_REGISTERS) != 0 &&
           !gf_list_has(&code->functions, "expect") && !gf_list_has(&code->functions, "reject");
}

gf_reproducer gf_write_reproducer(const gf_executor_set *set, const gf_verdict *verdict) {
    bool is_in_reference = verdict->subject->id == GF_REFERENCE_ID;
    const gf_code *code = is_in_reference ? &set->config->reference : &set->config->subject;
    gf_reproducer made = {0};
    if (!can_stand_alone(code, verdict))
        return made;
    writer w = {&made.source,
                &set->domain.layout,
                &verdict->failing_case,
                gf_zalloc(sizeof *w.reading),
                .tolerance = set->test.comparator.tolerance,
                .is_early = verdict->subject->is_instrumented};
    gf_case_reading_init(w.reading, &set->domain, NULL);
    gf_span views = verdict->expected.views;
    for (int64_t step = 0; step <= verdict->failure.step && !is_in_reference; step++)
        if (!gf_next_view(&w.expected, &views))
            w.expected.size = 0;
    made.name = gf_is_call_in_cxx(code) ? "repro.cpp" : "repro.c";
    gf_add_reproducer_comment(&made.source, code, verdict, made.name);
    if (!add_program(&w, code, verdict))
        made.name = NULL;
    free(w.reading);
    return made;
}
