/* Who works next: the roles of a campaign, and their turns. */
#ifndef GRIDFUZZ_SCHEDULE_H
#define GRIDFUZZ_SCHEDULE_H

#include "campaign/supervisor.h"

typedef struct {
    gf_role *roles;
    size_t count;
    double turn; /* seconds */
} gf_roster;

/* Every setup under every engine in every build. Fails if a target or a tool is missing. */
bool gf_roster_open(gf_roster *roster, const gf_campaign_plan *plan, gf_pool *pools,
                    gf_tally *tallies, gf_error *error);

/* The role that is furthest behind. In `overtime`, an essential one that has not run, or NULL. */
gf_role *gf_roster_next(const gf_roster *roster, bool overtime);

#endif
