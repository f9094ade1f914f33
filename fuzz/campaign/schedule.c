#include "campaign/schedule.h"

#include "executors/probe.h"

#include "compare/remarks.h"

#include <math.h>

static const double shortest_slice = 1, usual_slice = 3, longest_slice = 60;

static bool can_run(const gf_role *role, gf_error *error) {
    gf_path path = gf_target_path(role->engine, role->build, role->config);
    if (!gf_exists(path.s))
        return gf_fail(error,
                       "%s: is missing, so %s cannot run. Building it needs clang, libclang-rt-dev "
                       "and afl++; scripts/fuzz installs them",
                       path.s, role->engine->name);
    return !role->engine->tool || gf_which(&path, role->engine->tool) ||
           gf_fail(error, "%s is not on the PATH; install afl++, or pass --engine libfuzzer",
                   role->engine->tool);
}

static void add_builds(gf_schedule *schedule, gf_role role) {
    bool is_own = gf_tests_own_code(role.config);
    const char *users[] = {gf_tests_models(role.config) ? "model" : "program", GF_COMPARING};
    size_t count = is_own                                         ? GF_COUNT(gf_builds)
                   : role.config->subject.builds->is_instrumented ? 2U
                                                                  : 1U;
    for (size_t i = 0; i < count; i++) {
        role.build = is_own ? gf_builds[i] : users[i];
        role.essential = i == 0;
        role.rank = i * GF_COUNT(gf_engines) + (size_t)(role.engine - gf_engines);
        /* A program may be built without the instrumented builds. */
        if (is_own && !role.essential && !gf_exists(gf_probe_path(role.build).s))
            continue;
        gf_role *place = GF_APPEND(schedule->roles, schedule->count);
        for (; place > schedule->roles && place[-1].rank > role.rank; place--)
            *place = place[-1];
        *place = role;
    }
}

bool gf_schedule_add(gf_schedule *schedule, gf_role role, const char *engine, gf_error *error) {
    for (role.engine = gf_engines; role.engine < gf_engines + GF_COUNT(gf_engines); role.engine++) {
        if (engine && strcmp(engine, role.engine->name) != 0)
            continue;
        if (role.longest_text <= role.engine->longest_input) {
            add_builds(schedule, role);
            continue;
        }
        gf_set_error(error, "%s takes inputs of at most %zu bytes, and a case of %s can have %zu",
                     role.engine->name, role.engine->longest_input, role.config->sim->name,
                     role.longest_text);
        if (engine)
            return false;
        gf_remark(role.config->remarks.s, "%s, so it did not run", error->message);
    }
    return true;
}

bool gf_schedule_open(gf_schedule *schedule, double worker_seconds, gf_error *error) {
    size_t essential = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        if (!can_run(&schedule->roles[i], error))
            return false;
        essential += schedule->roles[i].essential;
    }
    /* Time for every role if time slices can be of a useful length, and else for the essential
     * ones. */
    double slice = worker_seconds / (double)(schedule->count + essential);
    if (slice < usual_slice)
        slice = fmin(usual_slice, worker_seconds / (double)essential);
    schedule->slice = fmax(shortest_slice, fmin(slice, longest_slice));
    return true;
}

/* The build with ASan and UBSan finds the most, so after a round it gets twice the time. */
static double time_given(const gf_role *role, double slice) {
    double given = role->given + role->active * slice;
    return role->essential ? given / 2 : given;
}

gf_role *gf_schedule_next(const gf_schedule *schedule, bool overtime) {
    gf_role *next = NULL;
    for (gf_role *role = schedule->roles; role < schedule->roles + schedule->count; role++) {
        bool owed = role->essential && role->cases == 0 && role->active == 0;
        if ((owed || !overtime) &&
            (!next || time_given(role, schedule->slice) < time_given(next, schedule->slice)))
            next = role;
    }
    return next;
}
