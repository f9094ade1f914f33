#include "executors/build/ir_instruction.h"

#include <ctype.h>

#define FLAGS                                                                                      \
    "tail nsw nuw exact disjoint samesign inbounds nusw fast nnan ninf nsz arcp contract afn "     \
    "reassoc noundef zeroext signext nonnull noalias"

/* Up to the first of `ends` that no bracket or quote encloses. */
static gf_span take_until(gf_span *rest, const char *ends) {
    size_t size = 0;
    bool is_quoted = false;
    for (int depth = 0; size < rest->size; size++) {
        char next = rest->data[size];
        is_quoted ^= next == '"';
        if (!is_quoted && depth == 0 && strchr(ends, next))
            break;
        depth += is_quoted ? 0 : (strchr("([{<", next) != NULL) - (strchr(")]}>", next) != NULL);
    }
    return gf_span_take(rest, size, size < rest->size);
}

static gf_name name_of(gf_span span) {
    return gf_namef("%.*s", (int)gf_shorter(span.size, 200), span.data);
}

static gf_span take_word(gf_span *rest) {
    gf_span word = {"", 0};
    while (rest->size > 0 && (word.size == 0 || gf_has_word(FLAGS, name_of(word).s) ||
                              gf_starts_with(word.data, "nofpclass(")))
        word = take_until(rest, " ");
    return word;
}

/* Before LLVM 15, a pointer to a function has its parameters after a blank. */
static gf_span take_type(gf_span *rest) {
    gf_span type = take_word(rest);
    while (rest->size > 0 && *rest->data == '(') {
        gf_span after = *rest;
        gf_span parameters = take_word(&after);
        if (parameters.data[parameters.size - 1] != '*')
            break;
        type.size = (size_t)(parameters.data - type.data) + parameters.size;
        *rest = after;
    }
    return type;
}

/* "TYPE ATTRIBUTES VALUE", or a value alone, which has the type of the one before it. */
static void read_operands(gf_ir_instruction *in, gf_span rest) {
    while (rest.size > 0 && in->count < GF_MOST_OPERANDS) {
        gf_span words = take_until(&rest, ",");
        gf_span first = take_type(&words);
        if (first.size == 0 || *first.data == '!' || gf_starts_with(first.data, "align "))
            return;
        gf_span value = first;
        while (words.size > 0) { /* a constant expression is a word, and then brackets */
            gf_span word = take_word(&words);
            value = *word.data == '('
                        ? (gf_span){value.data, (size_t)(word.data - value.data) + word.size}
                        : word;
        }
        bool is_alone = value.data == first.data;
        in->operands[in->count] =
            (gf_ir_operand){is_alone && in->count > 0 ? in->operands->type : first, value};
        in->count++;
    }
}

gf_ir_instruction gf_read_instruction(gf_span line) {
    gf_ir_instruction in = {.line = line, .result = {"", 0}, .type = {"", 0}, .callee = {"", 0}};
    gf_span word = take_word(&line);
    if (*word.data == '%') {
        in.result = word;
        while (word.size > 1 && isdigit((unsigned char)word.data[word.size - 1]))
            word.size--;
        in.role = name_of((gf_span){word.data + 1, word.size - 1});
        take_word(&line);
        word = take_word(&line);
    }
    in.opcode = name_of(word);
    if (gf_has_word("icmp fcmp", in.opcode.s))
        in.opcode = gf_namef("%s %s", in.opcode.s, name_of(take_word(&line)).s);
    if (strcmp(in.opcode.s, "call") != 0) {
        read_operands(&in, line);
        in.type = in.count > 0 ? in.operands->type : in.type;
        return in;
    }
    in.type = take_type(&line);
    while (line.size > 0 && *line.data != '@' && *line.data != '%')
        if (strcmp(name_of(take_word(&line)).s, "asm") == 0)
            return (gf_ir_instruction){.line = in.line};
    in.callee = take_until(&line, "(");
    read_operands(&in, take_until(&line, ")"));
    return in;
}

int64_t gf_bits_of_type(gf_span type) {
    if (type.size == 0 || memchr(type.data, '*', type.size))
        return 0;
    gf_name name = name_of(type);
    char *at = name.s;
    int64_t lanes = *at == '<' ? strtol(at + 1, &at, 10) : 1;
    at += strspn(at, " x");
    at[strcspn(at, ">")] = '\0';
    if (gf_has_word("float double", at))
        return lanes * (*at == 'f' ? 32 : 64);
    return *at == 'i' ? lanes * strtol(at + 1, NULL, 10) : 0;
}
