/* Who works next: the roles of a campaign, and their time slices. */
#ifndef GRIDFUZZ_SCHEDULE_H
#define GRIDFUZZ_SCHEDULE_H

#include "campaign/worker.h"

typedef struct {
    gf_role *roles;
    size_t count;
    double slice; /* seconds */
} gf_schedule;

/* Adds a target's role in every build, under the engine of this name or, with NULL, under each that
 * can take its cases. */
bool gf_schedule_add(gf_schedule *schedule, gf_role role, const char *engine, gf_error *error);
/* Orders the roles, and fits the time slices to the time. Fails if a target or a tool is missing.
 */
bool gf_schedule_open(gf_schedule *schedule, double worker_seconds, gf_error *error);

/* The role that is furthest behind. In `overtime`, an essential one that has not run, or NULL. */
gf_role *gf_schedule_next(const gf_schedule *schedule, bool overtime);

#endif
