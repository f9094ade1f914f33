/* The built set-ups of one run. Each subject has its own, and so its own target and findings. */
#ifndef GRIDFUZZ_SETUPS_H
#define GRIDFUZZ_SETUPS_H

#include "executors/config.h"

typedef struct {
    gf_setup *items;
    size_t count;
} gf_setups;

/* Fills an empty list: as gf_setup_for does, or with one for each subject of a description. */
bool gf_setups_for(gf_setups *setups, const gf_setup *given, const gf_simulation *sim,
                   gf_error *error);
void gf_setups_free(gf_setups *setups);

#endif
