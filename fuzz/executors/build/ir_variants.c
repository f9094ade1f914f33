#include "executors/build/ir_variants.h"

#include <inttypes.h>

#define SPAN(span) (int)(span).size, (span).data
#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

/* clang names a result for the operator that it comes of, which tells it from those that clang
 * adds.
 */
static const struct operator_rule {
    const char *role, *opcode, *symbol, *other_opcode, *other_symbol;
} operators[] = {
    {"add", "add", "+", "sub", "-"},
    {"add", "fadd", "+", "fsub", "-"},
    {"sub", "sub", "-", "add", "+"},
    {"sub", "fsub", "-", "fadd", "+"},
    {"mul", "mul", "*", "add", "+"},
    {"mul", "fmul", "*", "fadd", "+"},
    {"div", "sdiv", "/", "mul", "*"},
    {"div", "udiv", "/", "mul", "*"},
    {"div", "fdiv", "/", "fmul", "*"},
    {"rem", "srem", "%", "sdiv", "/"},
    {"rem", "urem", "%", "udiv", "/"},
    {"shl", "shl", "<<", "lshr", ">>"},
    {"shr", "lshr", ">>", "shl", "<<"},
    {"shr", "ashr", ">>", "shl", "<<"},
    {"and", "and", "&", "or", "|"},
    {"or", "or", "|", "and", "&"},
    {"xor", "xor", "^", "or", "|"},
    {"cmp", "icmp eq", "==", "icmp ne", "!="},
    {"cmp", "icmp ne", "!=", "icmp eq", "=="},
    {"cmp", "fcmp oeq", "==", "fcmp une", "!="},
    {"cmp", "fcmp une", "!=", "fcmp oeq", "=="},
    {"cmp", "icmp slt", "<", "icmp sle", "<="},
    {"cmp", "icmp ult", "<", "icmp ule", "<="},
    {"cmp", "fcmp olt", "<", "fcmp ole", "<="},
    {"cmp", "icmp sle", "<=", "icmp slt", "<"},
    {"cmp", "icmp ule", "<=", "icmp ult", "<"},
    {"cmp", "fcmp ole", "<=", "fcmp olt", "<"},
    {"cmp", "icmp sgt", ">", "icmp sge", ">="},
    {"cmp", "icmp ugt", ">", "icmp uge", ">="},
    {"cmp", "fcmp ogt", ">", "fcmp oge", ">="},
    {"cmp", "icmp sge", ">=", "icmp sgt", ">"},
    {"cmp", "icmp uge", ">=", "icmp ugt", ">"},
    {"cmp", "fcmp oge", ">=", "fcmp ogt", ">"},
};

enum { LARGEST_DECIMAL = 1 << 30 }; /* of a constant, in words */

typedef struct {
    gf_ir_variants variants;
    const gf_ir_instruction *in;
    const char *source;
    gf_name word; /* at the instruction's column, if that is an identifier */
} site;

static gf_ir_variant *add(site *s, gf_text instruction, gf_name change) {
    gf_ir_variant *variant = GF_APPEND(s->variants.items, s->variants.count);
    *variant = (gf_ir_variant){.instruction = instruction, .change = change};
    return variant;
}

static gf_text copy_of(gf_ir_operand operand) {
    return gf_textf("bitcast %.*s %.*s to %.*s", SPAN(operand.type), SPAN(operand.value),
                    SPAN(operand.type));
}

static bool is(const site *s, const char *opcode) {
    return strcmp(s->in->opcode.s, opcode) == 0;
}

/* All that a macro expands to has the place of its name. */
static gf_name in_its_macro(const site *s, gf_name change) {
    return *s->word.s ? gf_namef("%s, in %s", change.s, s->word.s) : change;
}

static void add_fixed_outcomes(site *s, const char *what) {
    add(s, gf_textf("bitcast i1 true to i1"), gf_namef("%s is always true", what));
    add(s, gf_textf("bitcast i1 false to i1"), gf_namef("%s is always false", what));
}

/* False unless it is a constant number. A mask, or what may be a bool, has its last bit flipped. */
static bool other_constant(gf_name *other, gf_name *change, gf_ir_operand operand, int step) {
    gf_name text = gf_namef("%.*s", (int)gf_shorter(operand.value.size, 64), operand.value.data);
    int64_t bits = gf_is_vector_type(operand.type) ? 0 : gf_bits_of_type(operand.type);
    int64_t whole = *text.s == 't';
    if (bits == 0 || !(strchr("-0123456789", *text.s) || gf_has_word("true false", text.s)))
        return false;
    if (!gf_is_integer_type(operand.type)) {
        union {
            double real;
            uint64_t bits;
        } value = {strtod(text.s, NULL)};
        if (text.s[1] == 'x')
            value.bits = strtoull(text.s, NULL, 16);
        *change = gf_namef("%.7g becomes %.7g", value.real, value.real + 1);
        value.real = bits == 32 ? (double)(float)(value.real + 1) : value.real + 1;
        *other = gf_namef("0x%016" PRIX64, value.bits);
        return true;
    }
    if (bits > 1 && (!gf_parse_integer(&whole, text.s, strlen(text.s)) || whole == INT64_MAX ||
                     whole == INT64_MIN))
        return false;
    int64_t next = step == 0 || (bits <= 8 && whole == 1) ? whole ^ 1 : whole + step;
    bool fits = bits >= 64 || (next < INT64_C(1) << bits && next >= -(INT64_C(1) << (bits - 1)));
    *other = gf_namef("%" PRId64, next);
    uint64_t mask = bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
    *change = llabs(whole) < LARGEST_DECIMAL
                  ? gf_namef("%" PRId64 " becomes %" PRId64, whole, next)
                  : gf_namef("0x%" PRIX64 " becomes 0x%" PRIX64, (uint64_t)whole & mask,
                             (uint64_t)next & mask);
    return fits;
}

/* A bound moves the other way than it does with the other operator, and no divisor becomes 0. */
static int step_for(const struct operator_rule *rule, size_t operand, gf_span value) {
    if (gf_has_word("& | ^", rule->symbol))
        return 0;
    if (gf_has_word("/ %", rule->symbol) && gf_span_equal(value, gf_span_of_string("-1")))
        return -1;
    return gf_has_word(operand == 1 ? "< >=" : "> <=", rule->symbol) ? -1 : 1;
}

static void vary_operator(site *s, const struct operator_rule *rule) {
    const gf_ir_operand *o = s->in->operands;
    bool is_comparison = strcmp(rule->role, "cmp") == 0;
    bool is_test = is_comparison && !gf_is_vector_type(o->type);
    bool is_compound = !is_comparison && !*s->word.s && s->source[strlen(rule->symbol)] == '=';
    const char *equals = is_compound ? "=" : "";
    if (!is_test || !gf_has_word("== !=", rule->symbol))
        add(s,
            gf_textf("%s %.*s %.*s, %.*s", rule->other_opcode, SPAN(o->type), SPAN(o[0].value),
                     SPAN(o[1].value)),
            in_its_macro(s, gf_namef("%s%s becomes %s%s", rule->symbol, equals, rule->other_symbol,
                                     equals)));
    if (is_test)
        add_fixed_outcomes(s, *s->word.s ? gf_namef("%s in %s", rule->symbol, s->word.s).s
                                         : rule->symbol);
    for (size_t i = 0; i < 2; i++) {
        gf_span values[] = {o[0].value, o[1].value};
        gf_name other;
        gf_name change;
        bool is_negation =
            i == 0 && *rule->symbol == '-' && gf_span_equal(values[0], gf_span_of_string("0"));
        if (is_negation || !other_constant(&other, &change, o[i], step_for(rule, i, values[i])))
            continue;
        values[i] = gf_span_of_string(other.s);
        add(s,
            gf_textf("%s %.*s %.*s, %.*s", rule->opcode, SPAN(o->type), SPAN(values[0]),
                     SPAN(values[1])),
            in_its_macro(s, change));
    }
}

static void vary_constants(site *s, size_t first, size_t end) {
    for (size_t i = first; i < gf_shorter(end, s->in->count); i++) {
        gf_name other;
        gf_name change;
        if (!other_constant(&other, &change, s->in->operands[i], 1))
            continue;
        gf_ir_variant *variant =
            add(s, copy_of((gf_ir_operand){s->in->operands[i].type, gf_span_of_string(other.s)}),
                is(s, "call") ? gf_namef("%s, in argument %zu", change.s, i + 1) : change);
        variant->kind = GF_OTHER_OPERAND;
        variant->operand = i;
    }
}

/* An intrinsic's operator is in the compiler's header, so the whole of it is left out instead. */
static void vary_by_operands(site *s) {
    const gf_ir_instruction *in = s->in;
    for (size_t i = 0; i < gf_shorter(in->count, 2) && *s->word.s; i++)
        if (gf_span_equal(in->operands[i].type, in->type) && *in->operands[i].value.data == '%')
            add(s, copy_of(in->operands[i]),
                gf_namef("%s gives its argument %zu", s->word.s, i + 1));
}

/* Without such a call an object is unset, so that chance would decide the mutant's fate. */
static bool makes_an_object(const gf_ir_instruction *call) {
    static const char *const mangled_constructors[] = {"C1E", "C2E", "C1I", "C2I"};
    bool is_mangled = gf_starts_with(call->callee.data, "@_Z");
    for (size_t i = 0; is_mangled && i < GF_COUNT(mangled_constructors); i++)
        if (memmem(call->callee.data, call->callee.size, mangled_constructors[i], 3))
            return true;
    return memmem(call->line.data, call->line.size, "sret", 4) != NULL;
}

static void vary_call(site *s) {
    const gf_ir_instruction *in = s->in;
    bool is_builtin = gf_starts_with(in->callee.data, "@llvm.");
    bool is_void = gf_span_equal(in->type, gf_span_of_string("void"));
    bool is_named =
        *s->word.s && memmem(in->callee.data, in->callee.size, s->word.s, strlen(s->word.s));
    if (gf_bits_of_type(in->type) == 1)
        add_fixed_outcomes(s, is_named ? s->word.s : "the test");
    else if (gf_bits_of_type(in->type) > 0 && !gf_is_integer_type(in->type))
        vary_by_operands(s);
    if (!is_builtin)
        vary_constants(s, 0, in->count);
    if (is_void && is_named && !makes_an_object(in) &&
        (!is_builtin || gf_starts_with(in->callee.data, "@llvm.mem")))
        add(s, (gf_text){0}, gf_namef("the call of %s is dropped", s->word.s))->kind = GF_NO_CALL;
}

static void vary_store(site *s) {
    const gf_ir_operand *o = s->in->operands;
    bool is_step = gf_starts_with(s->source, "++") || gf_starts_with(s->source, "--");
    bool is_assignment = s->source[strspn(s->source, "+-*/%&|^<>")] == '=';

    vary_constants(s, 0, 1);
    if (is_step || is_assignment)
        add(s,
            gf_textf("load %.*s, %.*s %.*s, align 1", SPAN(o->type), SPAN(o[1].type),
                     SPAN(o[1].value)),
            is_step ? gf_namef("%.2s is dropped", s->source)
                    : gf_namef("the assignment is dropped"))
            ->kind = GF_OTHER_OPERAND;
}

static bool keeps_its_length(const gf_ir_instruction *shuffle) {
    return strtol(shuffle->type.data + 1, NULL, 10) ==
           strtol(shuffle->operands[2].type.data + 1, NULL, 10);
}

gf_ir_variants gf_variants_of(const gf_ir_instruction *in, const char *source) {
    int length = *source >= '0' && *source <= '9' ? 0 : (int)strspn(source, IDENTIFIER);
    site s = {.in = in, .source = source, .word = gf_namef("%.*s", length, source)};
    bool is_number = gf_bits_of_type(in->type) > 0;
    bool is_pointer = in->type.size > 0 && (in->type.data[in->type.size - 1] == '*' ||
                                            gf_starts_with(in->type.data, "ptr "));
    for (const struct operator_rule *rule = operators; rule < operators + GF_COUNT(operators);
         rule++)
        if (is(&s, rule->opcode) && strcmp(rule->role, in->role.s) == 0 && in->count == 2 &&
            (is_number || is_pointer) && (length > 0 || gf_starts_with(source, rule->symbol)))
            vary_operator(&s, rule);
    if (gf_has_word("tobool loadedv", in->role.s) && !gf_is_vector_type(in->type) &&
        !is(&s, "call"))
        add_fixed_outcomes(&s, "the test");
    else if (is_number && ((is(&s, "xor") && *source == '~') || (is(&s, "fneg") && *source == '-')))
        add(&s, copy_of(in->operands[0]), gf_namef("%c is dropped", *source));
    else if (is(&s, "call"))
        vary_call(&s);
    else if (is(&s, "store") && in->count == 2 && (is_number || is_pointer))
        vary_store(&s);
    else if (is(&s, "shufflevector") && in->count == 3 && keeps_its_length(in))
        vary_by_operands(&s);
    else if (is(&s, "ret") || (is(&s, "select") && strcmp(in->role.s, "cond") == 0))
        vary_constants(&s, is(&s, "select"), in->count);
    else if (strcmp(in->role.s, "arrayidx") == 0 && in->count > 0)
        vary_constants(&s, in->count - 1, in->count);
    return s.variants;
}

void gf_ir_variants_free(gf_ir_variants *variants) {
    for (size_t i = 0; i < variants->count; i++)
        gf_text_free(&variants->items[i].instruction);
    free(variants->items);
}
