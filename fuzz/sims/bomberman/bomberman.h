/* The parts of the Bomberman simulation. */
#ifndef GRIDFUZZ_SIMS_BOMBERMAN_H
#define GRIDFUZZ_SIMS_BOMBERMAN_H

#include <gridfuzz/simulation.h>

enum { HEADER_ROWS, HEADER_COLUMNS, HEADER_SECONDS };

typedef enum { FIRST_SECOND, EVEN_SECOND, AFTER_ONE_BLAST, AFTER_TWO_BLASTS } bomberman_phase;

static inline bomberman_phase phase_of(const gf_case *c) {
    int64_t seconds = c->header[HEADER_SECONDS];
    if (seconds == 1 || seconds % 2 == 0)
        return seconds == 1 ? FIRST_SECOND : EVEN_SECOND;
    return seconds % 4 == 3 ? AFTER_ONE_BLAST : AFTER_TWO_BLASTS;
}

extern const char *const bomberman_phase_names[];

const gf_simulation *bomberman_simulation(void);

gf_solver bomberman_solve_reference, bomberman_solve_core;
bool bomberman_run(gf_stream *stream, const gf_case *header, const char *implementation);

/* Replaces the grid with what is left when its bombs explode in a full one. */
void bomberman_blast(gf_case *c);

extern const gf_strategy bomberman_strategies[], bomberman_late_strategies[];
bool bomberman_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain);

extern const gf_feature bomberman_features[];
bool bomberman_can_show(const gf_domain *domain, int feature, int value);
void bomberman_observe(gf_observer *observer, const gf_case *input, const gf_outcome *expected);

extern const gf_property bomberman_properties[];

#endif
