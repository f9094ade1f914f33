#include "campaign/schedule.h"

#include "compare/remarks.h"

#include <math.h>

static const double shortest_slice = 1, usual_slice = 3, longest_slice = 60;

static void add_builds(gf_schedule *schedule, gf_role role) {
    gf_worker_build builds[GF_MOST_WORKER_BUILDS];
    size_t count = gf_list_worker_builds(builds, role.target->config);
    for (size_t i = 0; i < count; i++) {
        role.build = builds[i];
        role.essential = i == 0;
        role.rank = i * GF_COUNT(gf_engines) + (size_t)(role.engine - gf_engines);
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
                     role.engine->name, role.engine->longest_input, role.target->config->sim->name,
                     role.longest_text);
        if (engine)
            return false;
        gf_remark(role.target->config->remarks.s, "%s, so it did not run", error->message);
    }
    return true;
}

void gf_schedule_fit(gf_schedule *schedule, double worker_seconds) {
    size_t essential = 0;
    for (size_t i = 0; i < schedule->count; i++)
        essential += schedule->roles[i].essential;
    /* Time for every role if time slices can be of a useful length, and else for the essential
     * ones. */
    double slice = worker_seconds / (double)(schedule->count + essential);
    if (slice < usual_slice)
        slice = fmin(usual_slice, worker_seconds / (double)essential);
    schedule->slice = fmax(shortest_slice, fmin(slice, longest_slice));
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

bool gf_slice_is_over(const gf_schedule *schedule, const gf_role *role, double taken,
                      bool overtime) {
    bool is_owed_more = role->essential && role->given < shortest_slice;
    return taken >= schedule->slice || (overtime && !is_owed_more);
}

void gf_schedule_give_up(gf_schedule *schedule, const gf_target *target) {
    for (size_t i = 0; i < schedule->count; i++)
        schedule->roles[i].essential &= schedule->roles[i].target != target;
}

bool gf_have_engines_run(const gf_schedule *schedule, const gf_target *target, double planned,
                         gf_error *error) {
    enum { TELLING_SECONDS = 5, FEWEST_CASES = 10 };
    for (const gf_engine *engine = gf_engines; engine < gf_engines + GF_COUNT(gf_engines);
         engine++) {
        double seconds = 0;
        int64_t cases = 0;
        for (const gf_role *role = schedule->roles; role < schedule->roles + schedule->count;
             role++) {
            if (role->target == target && role->engine == engine) {
                seconds += role->given + role->waited;
                cases += role->cases;
            }
        }
        if (fmin(seconds, planned) >= TELLING_SECONDS && cases < FEWEST_CASES)
            return gf_fail(
                error,
                "%s: %s ran only %lld case%s in %.0f s, so the run shows nothing; give it more "
                "--time, or lower a limit",
                target->config->sim->name, engine->name, (long long)cases,
                gf_plural((uint64_t)cases), seconds);
    }
    return true;
}
