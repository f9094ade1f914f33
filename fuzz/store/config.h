/* A set-up, written down: for a campaign's names, and for its workers. */
#ifndef GRIDFUZZ_STORE_SETUP_H
#define GRIDFUZZ_STORE_SETUP_H

#include "executors/config.h"

/* Names the set-up in a campaign: the simulation, and a hash of the rest unless that is all there
 * is to it. Editing the user's files does not change it. */
gf_name gf_setup_target(const gf_setup *setup);

/* With all that building it has found, so that a worker need not build it again. */
gf_text gf_built_setup_text(const gf_setup *setup);
bool gf_built_setup_parse(gf_setup *setup, const char *text, gf_error *error);

#endif
