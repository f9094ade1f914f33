#include "executors/build/ir_edits.h"

#include "executors/build/edits.h"
#include "executors/build/ir_places.h"
#include "executors/build/ir_tables.h"
#include "executors/build/ir_variants.h"
#include "runtime/mutation.h"
#include "support/hashset.h"

#include <inttypes.h>

#define SPAN(span) (int)(span).size, (span).data

typedef struct {
    gf_ir_places places;
    gf_text *out, *list;
    gf_text tables;
    gf_text source;
    const char *file; /* that it is of */
    gf_list lines;
    gf_span function; /* its whole text */
    gf_span label;
    gf_hashset points; /* of that function */
    gf_ir_place place;
    int values;
} editor;

static void editor_free(editor *e) {
    gf_ir_places_free(&e->places);
    gf_text_free(&e->tables);
    gf_text_free(&e->source);
    gf_list_free(&e->lines);
    gf_hashset_free(&e->points);
}

static bool contains(gf_span span, const char *part) {
    return memmem(span.data, span.size, part, strlen(part)) != NULL;
}

static const char *source_line(editor *e) {
    if (e->file != e->place.file) {
        gf_list_free(&e->lines);
        e->file = e->place.file;
        if (!gf_read_file(&e->source, e->file, GF_UNHEEDED)) /* the snapshot will tell */
            gf_text_truncate(&e->source, 0);
        for (gf_span line, rest = gf_span_of(&e->source); gf_next_line(&line, &rest);)
            gf_list_addf(&e->lines, "%.*s", SPAN(line));
    }
    return e->place.line <= e->lines.count ? e->lines.items[e->place.line - 1] : "";
}

/* It goes by the source alone, so that one edit holds for every copy of a template or a header. */
static uint64_t list_edit(editor *e, const char *change) {
    uint64_t serial = gf_hash_string(change) + e->place.column * 4099;
    uint64_t point = 0;
    do
        point = gf_point_number(e->place.file_key, e->place.line, serial++, GF_POINT_EDIT);
    while (!gf_hashset_add(&e->points, gf_hash(&point, sizeof point)));
    const char *name = memchr(e->function.data, '@', e->function.size);
    gf_write_edit(e->list, &(gf_edit){point, (int)e->place.line, (int)e->place.column,
                                      name ? gf_hash(name, strcspn(name, "(")) : 0, (char *)change,
                                      (char *)e->place.file});
    return point;
}

static gf_name GF_PRINTF(2) add_value(editor *e, const char *format, ...) {
    gf_name name = gf_namef("%%gridfuzz.%d", ++e->values);
    va_list arguments;
    va_start(arguments, format);
    gf_text_printf(e->out, "  %s = ", name.s);
    gf_text_vprintf(e->out, format, arguments);
    gf_text_puts(e->out, "\n");
    va_end(arguments);
    return name;
}

static gf_name ask_runtime(editor *e, const gf_ir_variant *variant, const char *differs) {
    return add_value(e, "call zeroext i1 @gridfuzz_edit(i64 %" PRIu64 ", i1 zeroext %s)",
                     list_edit(e, variant->change.s), differs);
}

/* Gives the variant's value if its edit is made, and otherwise `so_far`. */
static gf_name add_choice(editor *e, const gf_ir_variant *variant, gf_span type, gf_span original,
                          gf_span so_far) {
    int64_t bits = gf_bits_of_type(type);
    gf_name other = add_value(e, "%s", variant->instruction.data);
    gf_name differs = {"true"};
    if (bits > 0) {
        gf_name a =
            add_value(e, "bitcast %.*s %.*s to i%" PRId64, SPAN(type), SPAN(original), bits);
        gf_name b = add_value(e, "bitcast %.*s %s to i%" PRId64, SPAN(type), other.s, bits);
        differs = add_value(e, "icmp ne i%" PRId64 " %s, %s", bits, a.s, b.s);
    }
    gf_name is_made = ask_runtime(e, variant, differs.s);
    return add_value(e, "select i1 %s, %.*s %s, %.*s %.*s", is_made.s, SPAN(type), other.s,
                     SPAN(type), SPAN(so_far));
}

/* The instruction from its opcode on, with a choice in place of each operand that has variants. */
static gf_text with_chosen_operands(editor *e, const gf_ir_instruction *in,
                                    const gf_ir_variants *variants) {
    const char *done = in->result.size > 0 ? in->result.data + in->result.size + 3 : in->line.data;
    gf_text text = {0};
    for (size_t i = 0; i < in->count; i++) {
        gf_ir_operand o = in->operands[i];
        gf_name chosen = {""};
        for (size_t k = 0; k < variants->count; k++)
            if (variants->items[k].kind == GF_OTHER_OPERAND && variants->items[k].operand == i)
                chosen = add_choice(e, &variants->items[k], o.type, o.value,
                                    *chosen.s ? gf_span_of_string(chosen.s) : o.value);
        if (!*chosen.s)
            continue;
        gf_text_printf(&text, "%.*s%s", (int)(o.value.data - done), done, chosen.s);
        done = o.value.data + o.value.size;
    }
    gf_text_add(&text, done, (size_t)(in->line.data + in->line.size - done));
    return text;
}

static gf_name type_of_result(const gf_ir_instruction *in) {
    bool is_test = gf_has_word("cmp tobool loadedv", in->role.s);
    if (is_test && gf_is_vector_type(in->type))
        return gf_namef("<%ld x i1>", strtol(in->type.data + 1, NULL, 10));
    return is_test ? (gf_name){"i1"} : gf_namef("%.*s", SPAN(in->type));
}

static void add_other_results(editor *e, const gf_ir_instruction *in,
                              const gf_ir_variants *variants, const char *text) {
    gf_name type = type_of_result(in);
    gf_name original = add_value(e, "%s", text);
    gf_name chosen = original;
    for (size_t k = 0; k < variants->count; k++)
        if (variants->items[k].kind == GF_OTHER_RESULT)
            chosen = add_choice(e, &variants->items[k], gf_span_of_string(type.s),
                                gf_span_of_string(original.s), gf_span_of_string(chosen.s));
    gf_text_printf(e->out, "  %.*s = bitcast %s %s to %s\n", SPAN(in->result), type.s, chosen.s,
                   type.s);
}

/* This splits the block, so it is not for one that a phi names. */
static void add_skippable(editor *e, const gf_ir_variant *variant, const char *call) {
    gf_name is_made = ask_runtime(e, variant, "true");
    gf_text_printf(e->out, "  br i1 %s, label %s.after, label %s.call\n%s.call:\n%s\n", is_made.s,
                   is_made.s, is_made.s, is_made.s + 1, call);
    gf_text_printf(e->out, "  br label %s.after\n%s.after:\n", is_made.s, is_made.s + 1);
}

/* What only checks the code, or is clang's own doing, is no place for a fault. */
static bool is_exempt(gf_span line, const char *source, const char *word) {
    static const char *const marks[] = {"!nosanitize", "!annotation", "%cleanup.",
                                        "%nrvo",       " volatile ",  " atomic "};
    for (size_t i = 0; i < GF_COUNT(marks); i++)
        if (contains(line, marks[i]))
            return true;
    source += strspn(source, " \t");
    return gf_starts_with(source, "assert") || gf_starts_with(source, "gf_expect") ||
           gf_starts_with(word, "assert") || !*word;
}

/* Returns false if it has none. */
static bool edit_instruction(editor *e, gf_span line) {
    const char *source = source_line(e);
    const char *word = source + gf_shorter(e->place.column - 1, strlen(source));
    if (is_exempt(line, source, word))
        return false;
    gf_ir_instruction in = gf_read_instruction(line);
    GF_AUTO(gf_ir_variants) variants = gf_variants_of(&in, word);
    if (variants.count == 0)
        return false;
    GF_AUTO(gf_text) text = with_chosen_operands(e, &in, &variants);
    const gf_ir_variant *last = &variants.items[variants.count - 1];
    if (variants.items->kind == GF_OTHER_RESULT)
        add_other_results(e, &in, &variants, text.data);
    else if (last->kind == GF_NO_CALL &&
             !contains(e->function, gf_namef("%%%.*s ]", SPAN(e->label)).s))
        add_skippable(e, last, text.data);
    else
        gf_text_printf(e->out, "  %.*s%s%s\n", SPAN(in.result), in.result.size > 0 ? " = " : "",
                       text.data);
    return true;
}

/* The values that a local array starts with are a global, which has the place of its first use. */
static gf_ir_place place_of_table(const editor *e, gf_span line, gf_span rest, const char *name) {
    if (!gf_starts_with(name, "@__const."))
        return gf_ir_place_of(&e->places, line);
    while (gf_next_line(&line, &rest))
        if (contains(line, gf_namef("%s ", name).s) || contains(line, gf_namef("%s,", name).s))
            return contains(line, "!annotation") ? (gf_ir_place){0}
                                                 : gf_ir_place_of(&e->places, line);
    return (gf_ir_place){0};
}

/* Returns false if it is no small array of integers with values of its own. */
static bool edit_table(editor *e, gf_span line, gf_span rest) {
    GF_AUTO(gf_text) text = gf_textf("%.*s", SPAN(line));
    char *constant = strstr(text.data, " constant [");
    char *type = constant ? constant : strstr(text.data, " global [");
    if (!type || gf_starts_with(text.data, "@.str") || strstr(text.data, "thread_local"))
        return false;
    type = strchr(type, '[');
    char *element = type + strspn(type, "[0123456789 x");
    char *values = element + 1 + strspn(element + 1, "0123456789]");
    gf_name name = gf_namef("%.*s", (int)strcspn(text.data, " "), text.data);
    gf_name whole_type = gf_namef("%.*s", (int)(values - type), type);
    if (*element != 'i' || *values != ' ' || !strchr("[c", values[1]) ||
        gf_entries_of(whole_type.s) > GF_MOST_ENTRIES)
        return false;
    gf_ir_place place = place_of_table(e, line, rest, name.s);
    if (!place.line)
        return false;
    const char *own_name = strrchr(name.s, '.') ? strrchr(name.s, '.') + 1 : name.s + 1;
    if (gf_starts_with(own_name, "_Z"))
        own_name = "the table";
    uint64_t first = gf_point_number(place.file_key, place.line,
                                     gf_hash_string(name.s) * GF_MOST_ENTRIES, GF_POINT_ENTRY);
    for (uint64_t i = 0; i < gf_entries_of(whole_type.s); i++)
        gf_write_edit(e->list,
                      &(gf_edit){first + (i << GF_KIND_BITS), (int)place.line, 0, 0,
                                 gf_namef("entry %" PRIu64 " of %s is one more", i, own_name).s,
                                 (char *)place.file});
    gf_add_table(&e->tables, name.s, whole_type.s, first);
    if (constant) /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): it is within a line */
        memcpy(constant, " global   ", strlen(" constant "));
    gf_text_printf(e->out, "%s\n", text.data);
    return true;
}

gf_text gf_add_edits(gf_text *list, const gf_text *ir, const gf_list *users_files) {
    gf_text out = {0};
    GF_AUTO(editor) e = {gf_read_ir_places(ir, users_files), &out, list, .function = {"", 0}};
    for (gf_span line, rest = gf_span_of(ir); gf_next_line(&line, &rest);) {
        bool is_instruction =
            gf_starts_with(line.data, "  ") && line.data[2] != ' ' && line.data[2] != ']';
        if (gf_starts_with(line.data, "define ")) {
            const char *end = strstr(line.data, "\n}");
            e.function = (gf_span){line.data, end ? (size_t)(end - line.data) : line.size};
            gf_hashset_free(&e.points);
        } else if (line.size > 0 && *line.data != ' ') {
            e.label = (gf_span){line.data, gf_shorter(strcspn(line.data, ":\n"), 200)};
        }
        e.place = is_instruction ? gf_ir_place_of(&e.places, line) : (gf_ir_place){0};
        bool is_edited = *line.data == '@'
                             ? edit_table(&e, line, rest)
                             : e.place.line && e.place.column && edit_instruction(&e, line);
        if (!is_edited)
            gf_text_printf(&out, "%.*s\n", SPAN(line));
    }
    gf_text_printf(&out, "%sdeclare zeroext i1 @gridfuzz_edit(i64, i1 zeroext)\n",
                   gf_string(&e.tables));
    return out;
}
