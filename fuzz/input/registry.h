/* The simulations that this program was built with. CMake writes the list from registry.c.in. */
#ifndef GRIDFUZZ_REGISTRY_H
#define GRIDFUZZ_REGISTRY_H

#include <gridfuzz/simulation.h>

/* NULL past the last. */
const gf_simulation *gf_registered(size_t index);

/* NULL if there is none. */
const gf_simulation *gf_registered_named(const char *name);

static inline bool gf_runs_here(const gf_implementation *implementation) {
    return !implementation->runs_here || implementation->runs_here(implementation->name);
}

#endif
