#include "campaign/schedule.h"

#include "subjects/probe.h"

#include <math.h>

static const double shortest_turn = 1, usual_turn = 3, longest_turn = 60;

static bool can_run(const gf_role *role, gf_error *error) {
    gf_path path = gf_target_path(role->engine, role->build, role->setup);
    if (!gf_exists(path.s))
        return gf_fail(error,
                       "%s: is missing, so %s cannot run. Building it needs clang, libclang-rt-dev "
                       "and afl++; scripts/fuzz installs them",
                       path.s, role->engine->name);
    return !role->engine->tool || gf_which(&path, role->engine->tool) ||
           gf_fail(error, "%s is not on the PATH; install afl++, or pass --engine libfuzzer",
                   role->engine->tool);
}

static bool add_roles(gf_schedule *schedule, const gf_campaign_plan *plan, gf_role role,
                      gf_error *error) {
    if (!gf_tests_own_code(role.setup) && !role.essential)
        return true;
    if (!gf_tests_own_code(role.setup))
        role.build = "program";
    if (plan->engine && strcmp(plan->engine, role.engine->name) != 0)
        return true;
    /* A program may be built without the further builds. */
    if (!role.essential && !gf_exists(gf_probe_path(role.build).s))
        return true;
    schedule->roles[schedule->count++] = role;
    return can_run(&role, error);
}

bool gf_schedule_open(gf_schedule *schedule, const gf_campaign_plan *plan, gf_seeds *seeds,
                      gf_tally *tallies, gf_error *error) {
    size_t pairs = GF_COUNT(gf_engines) * plan->setup_count;
    *schedule = (gf_schedule){.roles = gf_zalloc(GF_COUNT(gf_builds) * pairs * sizeof(gf_role))};
    size_t essential = 0;
    for (size_t build = 0; build < GF_COUNT(gf_builds); build++) {
        for (size_t pair = 0; pair < pairs; pair++) {
            size_t index = pair % plan->setup_count;
            gf_role role = {.setup = &plan->setups[index],
                            .seeds = &seeds[index],
                            .engine = &gf_engines[pair / plan->setup_count],
                            .build = gf_builds[build],
                            .essential = build == 0,
                            .tally = &tallies[index]};
            if (!add_roles(schedule, plan, role, error))
                return false;
        }
        essential = build == 0 ? schedule->count : essential;
    }
    /* Time for every role if turns can be of a useful length, and else for the essential ones. */
    double worker_seconds = plan->seconds * plan->jobs;
    double turn = worker_seconds / (double)(schedule->count + essential);
    if (turn < usual_turn)
        turn = fmin(usual_turn, worker_seconds / (double)essential);
    schedule->turn = fmax(shortest_turn, fmin(turn, longest_turn));
    return true;
}

/* The build with ASan and UBSan finds the most, so after a round it gets twice the time. */
static double time_given(const gf_role *role, double turn) {
    double given = role->given + role->active * turn;
    return role->essential ? given / 2 : given;
}

gf_role *gf_schedule_next(const gf_schedule *schedule, bool overtime) {
    gf_role *next = NULL;
    for (gf_role *role = schedule->roles; role < schedule->roles + schedule->count; role++) {
        bool owed = role->essential && role->cases == 0 && role->active == 0;
        if ((owed || !overtime) &&
            (!next || time_given(role, schedule->turn) < time_given(next, schedule->turn)))
            next = role;
    }
    return next;
}
