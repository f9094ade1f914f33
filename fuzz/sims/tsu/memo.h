/* The reference's latest answers. Repair, the solver, observe and the properties each play a case,
 * and its mutants play much of it again. An answer is found by its whole question, so none depends
 * on what was asked before. */
#ifndef GRIDFUZZ_SIMS_TSU_MEMO_H
#define GRIDFUZZ_SIMS_TSU_MEMO_H

#include "reference.h"

#include <stddef.h>
#include <stdint.h>

/* As reference_tsu_resolve. */
tsu_chain tsu_resolve(tsu_field *f);
/* What reference_tsu_reach finds, as a byte of columns for each rotation. */
uint32_t tsu_placements(const tsu_field *f);

static inline uint32_t tsu_placement(int column, int rotation) {
    return (uint32_t)1 << (8 * rotation + column - 1);
}

/* For a memo by field. A slot that is still all zeros matches no field, whose cells are symbols. */
size_t tsu_hash_field(const tsu_field *f);
bool tsu_same_field(const tsu_field *a, const tsu_field *b);

#endif
