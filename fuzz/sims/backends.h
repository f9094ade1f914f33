/* The core's back ends as the implementations of a simulation. */
#ifndef GRIDFUZZ_SIMS_BACKENDS_H
#define GRIDFUZZ_SIMS_BACKENDS_H

#include <gridfuzz/core.h>
#include <gridfuzz/simulation.h>

enum { MOST_BACKENDS = 8 };

static inline bool backend_runs_here(const char *name) {
    return gf_core_named(name) != NULL;
}

static inline void list_backends(gf_implementation list[MOST_BACKENDS + 1], gf_solver *solve) {
    for (size_t i = 0; i < MOST_BACKENDS && gf_core_known(i); i++)
        list[i] = (gf_implementation){gf_core_known(i), solve, backend_runs_here};
}

#endif
