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

/* Whether back ends answer to their names, the best is the last that runs, and portable runs. */
static inline bool dispatch_is_sound(void) {
    const gf_core *last = NULL;
    for (size_t i = 0; gf_core_known(i); i++) {
        const gf_core *core = gf_core_named(gf_core_known(i));
        if (core && gf_core_name(core) != gf_core_known(i))
            return false;
        last = core ? core : last;
    }
    return gf_core_best() == last && gf_core_named("portable");
}

#endif
