/* What a slip in the source would make of one instruction. */
#ifndef GRIDFUZZ_IR_VARIANTS_H
#define GRIDFUZZ_IR_VARIANTS_H

#include "executors/build/ir_instruction.h"

typedef struct {
    enum { GF_OTHER_RESULT, GF_OTHER_OPERAND, GF_NO_CALL } kind;
    size_t operand;
    gf_text instruction; /* that gives the other value */
    gf_name change;      /* in words */
} gf_ir_variant;

typedef struct {
    gf_ir_variant *items;
    size_t count;
} gf_ir_variants;

/* `source` starts at the instruction's column. */
gf_ir_variants gf_variants_of(const gf_ir_instruction *instruction, const char *source);
void gf_ir_variants_free(gf_ir_variants *variants);

#endif
