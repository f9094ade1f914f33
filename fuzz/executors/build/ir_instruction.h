/* One line of LLVM's text, taken apart as far as `score` needs. */
#ifndef GRIDFUZZ_IR_INSTRUCTION_H
#define GRIDFUZZ_IR_INSTRUCTION_H

#include "support/span.h"

enum { GF_MOST_OPERANDS = 8 };

typedef struct {
    gf_span type, value;
} gf_ir_operand;

/* Its spans lie in the line. */
typedef struct {
    gf_span line;
    gf_span result; /* with its %, or empty */
    gf_name role;   /* clang's name for the result, without its number: "add", "cmp", "tobool" */
    gf_name opcode; /* with the predicate of a comparison, as in "icmp slt" */
    gf_span type;   /* of a call's result, or else of the first operand */
    gf_span callee;
    gf_ir_operand operands[GF_MOST_OPERANDS]; /* a call's arguments */
    size_t count;
} gf_ir_instruction;

gf_ir_instruction gf_read_instruction(gf_span line);

/* Of an integer, a float or a vector of them; otherwise 0. */
int64_t gf_bits_of_type(gf_span type);

static inline bool gf_is_vector_type(gf_span type) {
    return type.size > 0 && *type.data == '<';
}

static inline bool gf_is_integer_type(gf_span type) {
    return gf_bits_of_type(type) > 0 && *type.data == 'i';
}

#endif
