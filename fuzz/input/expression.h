/* Evaluating a layout's expressions over the part of a case that is known so far. */
#ifndef GRIDFUZZ_EXPRESSION_H
#define GRIDFUZZ_EXPRESSION_H

#include "input/layout.h"

typedef struct {
    const gf_layout *layout;
    int64_t *values[GF_MAX_NAMES]; /* NULL where it is not known */
    gf_case *grids[GF_MAX_GRIDS];

    int64_t sums[GF_MAX_SUMS]; /* of the rounds that are done */
    size_t last_cell;          /* that an expression has read, in: */
    int last_grid;
    const char *fault, *fault_key; /* the description's, and not the case's */
} gf_bindings;

/* Knows the values and the grids of one block of `owner`'s, and nothing around it. */
void gf_bind_block(gf_bindings *bindings, const gf_layout *layout, int owner, const gf_case *block);

/* False if it has no value, as outside a grid. With no expression, `value` stays as it is. */
bool gf_evaluate(int64_t *value, gf_bindings *bindings, gf_expression expression);

/* For the operators from GF_OP_ADD on. Returns NULL, or what went wrong. */
const char *gf_apply(int64_t *value, gf_operator op, int64_t a, int64_t b);

/* In an expression, a word is the number that it spells, its one character's code, or its place. */
int64_t gf_meaning_of(const char *const *words, int64_t place);
/* The same for a cell of a grid that holds no floats. */
int64_t gf_meaning_of_cell(const gf_grid_rules *rules, gf_bits cell);
bool gf_are_numbers(const char *const *words);

#endif
