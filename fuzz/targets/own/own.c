/* A target for one simulation's own implementations, all in this process. CMake names the
 * simulation in gf_target_sim. */
#include "targets/target.h"

#include "campaign/worker_shared.h"
#include "input/generate.h"
#include "input/registry.h"

extern const char gf_target_sim[];

bool gf_target_open(gf_test *test, gf_error *error) {
    static gf_domain domain;
    static gf_executor reference;

    const gf_simulation *sim = gf_registered_named(gf_target_sim);
    if (!sim || !sim->reference || !sim->implementations)
        return gf_fail(error,
                       "%s_simulation() must give that name, a reference and implementations",
                       gf_target_sim);
    if (!gf_domain_init(&domain, sim, GF_SCOPE_OWN, getenv(GF_ENV_LIMITS), error))
        return false;
    gf_narrow_for_engines(&domain);
    reference = gf_solver_executor("reference", sim->reference);
    reference.id = GF_REFERENCE_ID;
    *test = gf_test_of(&domain, &reference);
    test->properties = GF_SOME_PROPERTIES;
    for (int id = 0; sim->implementations[id].name; id++) {
        const gf_implementation *each = &sim->implementations[id];
        if (!gf_runs_here(each))
            continue;
        gf_executor *subject = GF_APPEND(test->subjects, test->subject_count);
        *subject = gf_solver_executor(each->name, each->solve);
        subject->id = id;
    }
    return test->subject_count > 0 || gf_fail(error, "%s: no implementation runs here", sim->name);
}
