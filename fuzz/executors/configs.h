/* The built configurations of one run. Each subject has its own, and so its own target and
 * findings. */
#ifndef GRIDFUZZ_CONFIGS_H
#define GRIDFUZZ_CONFIGS_H

#include "executors/config.h"

typedef struct {
    gf_config *items;
    size_t count;
} gf_configs;

/* Fills an empty list: as gf_config_for does, or with one for each subject of a description. */
bool gf_configs_for(gf_configs *configs, const gf_config *given, const gf_simulation *sim,
                    gf_error *error);
void gf_configs_free(gf_configs *configs);

#endif
