/* A simulation's own reference and implementations, as executors in this process. */
#include "modules/local_set.h"

#include "input/registry.h"

/* Each case comes to the reference first, even one that a property has made. */
static void solve(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_local_set *set = self->context;
    (void)mode;
    if (self == &set->reference)
        gf_set_current_input(set->current, &set->domain, c);
    set->current->running = self == &set->reference
                                ? GF_THE_REFERENCE
                                : GF_FIRST_SUBJECT + (int32_t)(self - set->test.subjects);
    self->solver(&result->outcome, c);
    set->current->running = GF_NOBODY;
}

static gf_executor executor_of(gf_local_set *set, int id, gf_solver *solver) {
    return (gf_executor){.id = id,
                         .name = gf_subject_name(set->domain.sim, id),
                         .build = "",
                         .shares_process = true,
                         .solve = solve,
                         .context = set,
                         .solver = solver};
}

bool gf_add_solvers(gf_local_set *set, gf_counts edges, gf_error *error) {
    const gf_simulation *sim = set->domain.sim;
    gf_test *test = &set->test;
    if (!sim->reference || !sim->implementations)
        return gf_fail(error, "%s_simulation() must give a reference and implementations",
                       sim->name);
    set->reference = executor_of(set, GF_REFERENCE_ID, sim->reference);
    test->properties = GF_ALL_PROPERTIES;
    for (int id = 0; sim->implementations[id].name; id++) {
        const gf_implementation *each = &sim->implementations[id];
        if (!gf_runs_here(each))
            continue;
        gf_executor *subject = GF_APPEND(test->subjects, test->subject_count);
        *subject = executor_of(set, id, each->solve);
        subject->is_slow = each->is_slow;
    }
    if (test->subject_count == 0)
        return gf_fail(error, "%s: no implementation runs here", sim->name);
    test->subjects->edges = edges; /* of all of them */
    return true;
}
