/* The parts of the Puyo simulation. */
#ifndef GRIDFUZZ_SIMS_PUYO_H
#define GRIDFUZZ_SIMS_PUYO_H

#include <gridfuzz/simulation.h>

#define PUYO_SYMBOLS ".RGBPY"

const gf_simulation *puyo_simulation(void);

gf_solver puyo_solve_reference, puyo_solve_core;

extern const gf_strategy puyo_strategies[], puyo_late_strategies[];
bool puyo_make_chain(gf_case *c, gf_rng *rng, const gf_domain *domain, int steps);

bool puyo_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain);
bool puyo_cross(gf_case *c, const gf_case *other, gf_rng *rng);

extern const gf_feature puyo_features[];
bool puyo_can_show(const gf_domain *domain, int feature, int value);
void puyo_observe(gf_observer *observer, const gf_case *input, const gf_outcome *expected);

extern const gf_property puyo_properties[];

/* With `is_tsu`, the board keeps its 13th row, and its garbage as the value after the colours. */
bool read_board_link(gf_case *c, gf_text *problem, const char *url, bool is_tsu);
bool puyo_from_url(gf_case *c, gf_text *problem, const char *url);
void puyo_to_url(gf_text *url, const gf_case *c);

#endif
