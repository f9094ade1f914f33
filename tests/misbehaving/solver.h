/* The subject, as a simulation's own implementation. */
#ifndef GRIDFUZZ_SOLVER_H
#define GRIDFUZZ_SOLVER_H

#include <gridfuzz/simulation.h>

static inline int count_marks(const gf_case *c) {
    int marks = 0;
    for (size_t i = 0; i < gf_area(c); i++)
        marks += c->cells[i];
    return marks;
}

gf_solver solve_fast;
const gf_simulation *marks_simulation(void);

#endif
