/* The core's back ends as the implementations of a simulation. */
#ifndef GRIDFUZZ_SIMS_BACKENDS_H
#define GRIDFUZZ_SIMS_BACKENDS_H

#include "emulated/emulated.h"
#include <gridfuzz/simulation.h>

#include <string.h>

enum { MOST_BACKENDS = 8 };

static inline const gf_core *backend_named(const char *name) {
    bool is_emulated = emulated_backend && strcmp(name, gf_core_name(emulated_backend())) == 0;
    return is_emulated ? emulated_backend() : gf_core_named(name);
}

static inline bool backend_runs_here(const char *name) {
    return backend_named(name) != NULL;
}

static inline void list_backends(gf_implementation list[MOST_BACKENDS + 1], gf_solver *solve) {
    size_t count = 0;
    for (; count + 1 < MOST_BACKENDS && gf_core_known(count); count++)
        list[count] = (gf_implementation){gf_core_known(count), solve, backend_runs_here, false};
    if (emulated_backend)
        list[count] = (gf_implementation){gf_core_name(emulated_backend()), solve, .is_slow = true};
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
