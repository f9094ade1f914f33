/* Solvers of the kinds that people write, each right until a fault is switched on. They give only
 * the answer, as a judge's submission does. GRIDFUZZ_FAULT names the faults, between commas. */
#ifndef GRIDFUZZ_BENCH_FAULTS_H
#define GRIDFUZZ_BENCH_FAULTS_H

#include <gridfuzz/simulation.h>

typedef enum {
#define FAULT(name, solver, domain, what) name,
#include "faults.def"
#undef FAULT
    FAULT_COUNT
} fault;

extern bool planted[FAULT_COUNT];

gf_solver puyo_search, puyo_bits, puyo_shortcuts;
gf_solver bomberman_timers, bomberman_bits, bomberman_shortcuts;

const gf_simulation *faulty_puyo_simulation(void);
const gf_simulation *faulty_bomberman_simulation(void);

#endif
