/* Who works next: the roles of a campaign, and their turns. */
#ifndef GRIDFUZZ_SCHEDULE_H
#define GRIDFUZZ_SCHEDULE_H

#include "campaign/supervisor.h"

typedef struct {
    gf_role *roles;
    size_t count;
    double turn; /* seconds */
} gf_schedule;

/* Every setup under every engine in every build. Fails if a target or a tool is missing. */
bool gf_schedule_open(gf_schedule *schedule, const gf_campaign_plan *plan, gf_seeds *seeds,
                      gf_tally *tallies, gf_error *error);

/* The role that is furthest behind. In `overtime`, an essential one that has not run, or NULL. */
gf_role *gf_schedule_next(const gf_schedule *schedule, bool overtime);

#endif
