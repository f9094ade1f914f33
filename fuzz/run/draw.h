/* Generated cases that the validator accepts. */
#ifndef GRIDFUZZ_DRAW_H
#define GRIDFUZZ_DRAW_H

#include "executors/executor_set.h"
#include "loop/learning.h"

/* The first four are the caller's to set, and the rest starts as zeros. */
typedef struct {
    const gf_domain *domain;
    uint64_t seed;
    int64_t count; /* of the run's cases */
    gf_learning learning;
    int64_t accepted, refused;
    int64_t attempt; /* at the current input */
} gf_draws;

/* Case `index` of the run, at the attempt in hand. */
void gf_draw_again(gf_case *c, const gf_draws *draws, int64_t index);
/* Gives that case its legal moves: the same ones, whichever process plays them. */
bool gf_play_drawn(gf_case *c, const gf_draws *draws, int64_t index);
/* Makes attempts until `reference` may see one. Fails if nearly all are refused. */
bool gf_draw(gf_case *c, gf_draws *draws, const gf_executor *reference, int64_t index,
             gf_error *error);
/* Fails in the same way, before engines spend their time on such a validator. */
bool gf_try_validator(const gf_executor_set *set, const gf_domain *domain, uint64_t seed,
                      gf_error *error);

#endif
