/* The parts of the Tsu simulation. */
#ifndef GRIDFUZZ_SIMS_TSU_H
#define GRIDFUZZ_SIMS_TSU_H

#include "reference.h"
#include <gridfuzz/simulation.h>

#define TSU_SYMBOLS ".RGBPYO"

enum { GARBAGE = 6, TSU_COLOURS = 5, MOST_MOVES = 200 };

/* Its puyos are places in TSU_SYMBOLS. Without a child, it drops the axis alone. */
typedef struct {
    int axis, child, column, rotation;
} tsu_move;

const gf_simulation *tsu_simulation(void);

/* game.c: a case, as the reference plays it. */
tsu_field tsu_field_of(const gf_case *c);
void tsu_set_field(gf_case *c, const tsu_field *f);
tsu_move tsu_move_of(const gf_case *c, size_t index);
void tsu_set_move(gf_case *c, size_t index, tsu_move move);
/* Makes `f` the given field, in place of the first `played` moves. Its marks are lost. */
void tsu_start_from(gf_case *c, const tsu_field *f, size_t played);
tsu_chain tsu_play(tsu_field *f, tsu_move move);
/* Why a move cannot be made, or NULL. */
const char *tsu_objection(const tsu_field *f, tsu_move move);
/* The nearest that can be made, on a field that is not dead. */
tsu_move tsu_legal_move(const tsu_field *f, tsu_move move);
void tsu_repair(gf_case *c, const gf_domain *domain);
const char *tsu_refuse(const gf_case *c, size_t *move);

gf_solver tsu_solve_reference, tsu_solve_core;

extern const gf_strategy tsu_strategies[];
bool tsu_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain);

extern const gf_feature tsu_features[];
void tsu_observe(gf_observer *observer, const gf_case *input, const gf_outcome *expected);

extern const gf_property tsu_properties[];

#endif
