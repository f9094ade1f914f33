/* A lone target for one simulation's own implementations. CMake names it in gf_target_sim. */
#include "targets/target.h"

#include "input/registry.h"
#include "loop/environment.h"

#include <stdlib.h>

extern const char gf_target_sim[];

bool gf_target_open(gf_test *test, gf_local_set *local, gf_error *error) {
    const gf_simulation *sim = gf_registered_named(gf_target_sim);
    if (!sim)
        return gf_fail(error, "%s_simulation() must give that name", gf_target_sim);
    if (!gf_domain_init(&local->domain, sim, GF_SCOPE_OWN, getenv(GF_ENV_LIMITS), error))
        return false;
    gf_open_local_set(local, NULL);
    bool ok = gf_add_solvers(local, (gf_counts){0}, error); /* the engine sees the edges itself */
    *test = local->test;
    return ok;
}
