/* Picking where in a case to change something. */
#ifndef GRIDFUZZ_INSTANCES_H
#define GRIDFUZZ_INSTANCES_H

#include "input/grid.h"

int gf_pick_section(gf_rng *rng, const gf_layout *layout);
/* One of that section's turns. False if the case has none. */
bool gf_pick_instance(gf_instance *instance, const gf_case *c, int section, gf_rng *rng,
                      const gf_domain *domain);

#endif
