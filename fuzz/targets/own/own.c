/* A target for one simulation's own implementations, all in this process. CMake names the
 * simulation in gf_target_sim. */
#include "targets/target.h"

#include "campaign/worker_shared.h"
#include "input/generate.h"
#include "input/registry.h"

extern const char gf_target_sim[];

bool gf_target_open(gf_test *test, gf_error *error) {
    static gf_domain domain;
    static gf_subject reference;
    static gf_subject subjects[GF_MAX_SUBJECTS];
    const gf_simulation *sim = gf_registered_named(gf_target_sim);
    if (!sim || !sim->reference || !sim->implementations)
        return gf_fail(error,
                       "%s_simulation() must give that name, a reference and implementations",
                       gf_target_sim);
    if (!gf_domain_init(&domain, sim, GF_SCOPE_OWN, getenv(GF_ENV_LIMITS), error))
        return false;
    gf_narrow_for_engines(&domain);
    reference = gf_local_subject("reference", sim->reference);
    *test = gf_test_of(&domain, &reference);
    test->subjects = subjects;
    test->properties = GF_SOME_PROPERTIES;
    for (const gf_implementation *each = sim->implementations; each->name; each++)
        if (gf_runs_here(each) && test->subject_count < GF_MAX_SUBJECTS)
            subjects[test->subject_count++] = gf_local_subject(each->name, each->solve);
    return test->subject_count > 0 || gf_fail(error, "%s: no implementation runs here", sim->name);
}

const uint8_t *gf_target_coverage(size_t *size) {
    *size = 0;
    return NULL;
}
