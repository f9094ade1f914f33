/* A configuration, written down: for a campaign's names, and for its workers. */
#ifndef GRIDFUZZ_STORE_CONFIG_H
#define GRIDFUZZ_STORE_CONFIG_H

#include "executors/config.h"

/* Names the configuration in a campaign: the simulation, and a hash of the rest unless that is all
 * there is to it. Editing the user's files does not change it. */
gf_name gf_config_target(const gf_config *config);

/* With all that building it has found, so that a worker need not build it again. */
gf_text gf_built_config_text(const gf_config *config);
bool gf_built_config_parse(gf_config *config, const char *text, gf_error *error);

#endif
