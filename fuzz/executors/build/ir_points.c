#include "executors/build/ir_points.h"

#include "executors/build/ir_places.h"
#include "executors/build/ir_tables.h"
#include "runtime/mutation.h"

#include <inttypes.h>
#include <regex.h>

enum { GROUPS = 8 };

#define INTEGER "(i8|i16|i32|i64)"
#define NAME "[-._$A-Za-z0-9]+"
#define OPERAND "(%" NAME "|-?[0-9]+)"
#define FLAGS "[a-z ]*"

/* Which operands become points. Each pattern ends in a group for the type and one for the operand.
 */
static const struct {
    const char *pattern;
    gf_point_kind kind;
} rules[] = {
    {"^  (br|ret|%" NAME " = zext|%" NAME " = select) " FLAGS "(i1) (%" NAME ")",
     GF_POINT_CONDITION},
    {" = (and|or|xor) " FLAGS INTEGER " [^,]+, " OPERAND, GF_POINT_MASK},
    {" = (icmp|add|sub|mul|.div|.rem|shl|.shr) " FLAGS INTEGER " [^,]+, " OPERAND, GF_POINT_NUMBER},
    {" = (icmp|add|sub|mul|.div|shl|.shr) " FLAGS INTEGER " (-?[0-9]+),", GF_POINT_NUMBER},
    {"^  (store|ret) " FLAGS INTEGER " " OPERAND, GF_POINT_NUMBER},
    {"^  %arrayidx[0-9]* = getelementptr [^(]*, (i64) " OPERAND ", !", GF_POINT_NUMBER},
    {" = select [^,]*, (i32) (-?[0-9]+)", GF_POINT_NUMBER},
    {" = select .*, (i32) (-?[0-9]+), !", GF_POINT_NUMBER},
};

enum { ARGUMENT = GF_COUNT(rules), DEFINITION, USE, PATTERNS };

/* Before LLVM 15, "i32 (" begins the type of a pointer to a function. */
static const char *const other_patterns[] = {
    "[( ]" INTEGER " [a-z ]*(-?[0-9]+)[,)]",
    "^ *([%@]" NAME ") = [a-z_ ]*(alloca|global|constant) ((\\[[0-9]+ x )*" INTEGER "]*)(,| [^(])",
    "^  (store|%" NAME " = load|%" NAME " = getelementptr) [^(]*(\\*|ptr) ([%@]" NAME "),"};

/* An integer, or an array of them. */
typedef struct {
    gf_name name, type;
    gf_ir_place place;
    bool is_table;
} variable;

typedef struct {
    gf_ir_places places;
    regex_t patterns[PATTERNS];
    regmatch_t groups[GROUPS];
    variable *variables; /* the globals, and then the locals of the function in hand */
    size_t count, global_count;
    gf_text *out, line;
    gf_ir_place place;
    uint64_t serial;
} rewriter;

static void rewriter_free(rewriter *r) {
    for (size_t i = 0; i < PATTERNS; i++)
        regfree(&r->patterns[i]);
    gf_ir_places_free(&r->places);
    free(r->variables);
    gf_text_free(&r->line);
}

static bool matches(rewriter *r, size_t pattern) {
    return regexec(&r->patterns[pattern], r->line.data, GROUPS, r->groups, 0) == 0;
}

static gf_name group(const rewriter *r, size_t index) {
    regmatch_t at = r->groups[index];
    return gf_namef("%.*s", (int)(at.rm_eo - at.rm_so), r->line.data + at.rm_so);
}

static void replace(rewriter *r, regmatch_t at, const char *with) {
    GF_AUTO(gf_text) old = r->line;
    r->line = gf_textf("%.*s%s%s", (int)at.rm_so, old.data, with, old.data + at.rm_eo);
}

/* Writes the call, and returns the name of what it gives. */
static gf_name add_point(rewriter *r, gf_point_kind kind, const char *type, const char *operand) {
    gf_name name = gf_namef("%%gridfuzz.%" PRIu64, ++r->serial);
    bool is_wide = strcmp(type, "i64") == 0;
    gf_text_printf(r->out, "  %s.in = %s %s %s to i64\n", name.s, is_wide ? "bitcast" : "zext",
                   type, operand);
    gf_text_printf(r->out, "  %s.out = call i64 @gridfuzz_vary(i64 %" PRIu64 ", i64 %s.in)\n",
                   name.s, gf_point_number(r->place.file_key, r->place.line, r->serial, kind),
                   name.s);
    gf_text_printf(r->out, "  %s = %s i64 %s.out to %s\n", name.s, is_wide ? "bitcast" : "trunc",
                   name.s, type);
    return name;
}

static bool vary_operand(rewriter *r, size_t pattern, gf_point_kind kind) {
    size_t last = r->patterns[pattern].re_nsub;
    if (!matches(r, pattern))
        return false;
    replace(r, r->groups[last], add_point(r, kind, group(r, last - 1).s, group(r, last).s).s);
    return true;
}

/* The nearest of the same type, in the order of their declarations: x for y, or rows for columns.
 */
static const variable *neighbour_of(const rewriter *r, size_t index, int way) {
    size_t first = index < r->global_count ? 0 : r->global_count;
    size_t end = index < r->global_count ? r->global_count : r->count;
    for (size_t at = index + (size_t)way; at >= first && at < end; at += (size_t)way)
        if (strcmp(r->variables[at].type.s, r->variables[index].type.s) == 0)
            return &r->variables[at];
    return NULL;
}

static void vary_variable(rewriter *r) {
    if (!matches(r, USE))
        return;
    size_t last = r->patterns[USE].re_nsub;
    gf_name chosen = group(r, last);
    size_t index = 0;
    while (index < r->count && strcmp(r->variables[index].name.s, chosen.s) != 0)
        index++;
    for (int way = -1; index < r->count && way <= 1; way += 2) {
        const variable *other = neighbour_of(r, index, way);
        if (!other)
            continue;
        gf_name test = add_point(r, GF_POINT_NAME, "i1", "0");
        gf_text_printf(r->out, "  %s.name = select i1 %s, %s* %s, %s* %s\n", test.s, test.s,
                       other->type.s, other->name.s, other->type.s, chosen.s);
        chosen = gf_namef("%s.name", test.s);
    }
    replace(r, r->groups[last], chosen.s);
}

/* The values that a local array starts with are a global, which has no line of its own. */
static void place_tables(rewriter *r) {
    for (size_t i = 0; strstr(r->line.data, "@__const.") && i < r->global_count; i++) {
        const char *at = strstr(r->line.data, r->variables[i].name.s);
        if (at && !r->variables[i].place.line && strchr(" ,", at[strlen(r->variables[i].name.s)]))
            r->variables[i].place = r->place;
    }
}

static void vary_instruction(rewriter *r) {
    const char *line = r->line.data;
    bool is_call = strstr(line, " call ") || strstr(line, " invoke ");
    bool needs_constants =
        strstr(line, "@llvm.") || strstr(line, " asm ") || strstr(line, "getelementptr");
    place_tables(r);
    while (is_call && !needs_constants && vary_operand(r, ARGUMENT, GF_POINT_NUMBER))
        continue;
    for (size_t i = 0; !is_call && i < GF_COUNT(rules); i++)
        vary_operand(r, i, rules[i].kind);
    vary_variable(r);
}

static void take_definition(rewriter *r) {
    bool is_global = *r->line.data == '@';
    if ((is_global && !r->place.line && !gf_starts_with(r->line.data, "@__const.")) ||
        gf_starts_with(r->line.data, "@.str") || !matches(r, DEFINITION))
        return;
    variable *v = GF_APPEND(r->variables, r->count);
    *v = (variable){group(r, 1), group(r, 3), r->place, false};
    r->global_count += is_global;
    v->is_table = is_global && !strstr(r->line.data, " zeroinitializer, ") &&
                  !strstr(r->line.data, " 0, align");
    if (is_global)
        replace(r, r->groups[2], "global");
}

static void list_tables(const rewriter *r) {
    for (size_t i = 0; i < r->global_count; i++) {
        const variable *v = &r->variables[i];
        if (v->is_table && v->place.line && gf_entries_of(v->type.s) <= GF_MOST_ENTRIES)
            gf_add_table(r->out, v->name.s, v->type.s,
                         gf_point_number(v->place.file_key, v->place.line, i * GF_MOST_ENTRIES,
                                         GF_POINT_ENTRY));
    }
}

static void rewrite_line(rewriter *r, gf_span line, gf_span rest) {
    gf_span placed = line;
    if (gf_starts_with(rest.data, "          to label")) /* an invoke goes on there */
        gf_next_line(&placed, &rest);
    r->place = *line.data == '!' ? (gf_ir_place){0} : gf_ir_place_of(&r->places, placed);
    gf_text_truncate(&r->line, 0);
    gf_text_add(&r->line, line.data, line.size);
    if (gf_starts_with(line.data, "define "))
        r->count = r->global_count;
    else if (*line.data == '@' || memmem(line.data, line.size, " = alloca ", 10))
        take_definition(r);
    else if (r->place.line && gf_starts_with(line.data, "  ") && line.data[2] != ' ')
        vary_instruction(r);
    gf_text_add(r->out, r->line.data, r->line.size);
    gf_text_puts(r->out, "\n");
}

gf_text gf_add_mutation_points(const gf_text *ir, const gf_list *users_files) {
    gf_text out = {0};
    GF_AUTO(rewriter) r = {gf_read_ir_places(ir, users_files), .out = &out};
    for (size_t i = 0; i < PATTERNS; i++)
        if (regcomp(&r.patterns[i], i < ARGUMENT ? rules[i].pattern : other_patterns[i - ARGUMENT],
                    REG_EXTENDED) != 0)
            abort();
    for (gf_span line, rest = gf_span_of(ir); gf_next_line(&line, &rest);)
        rewrite_line(&r, line, rest);
    list_tables(&r);
    gf_text_puts(&out, "declare i64 @gridfuzz_vary(i64, i64)\n");
    return out;
}
