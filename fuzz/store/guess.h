/* Which simulation a file is for, when nobody says. */
#ifndef GRIDFUZZ_GUESS_H
#define GRIDFUZZ_GUESS_H

#include "support/base.h"

/* By its folder's name, or else by its content. */
const gf_simulation *gf_guess_simulation(const char *path, gf_error *error);

/* Adds to a reader's error, if the text that it refused is another simulation's. */
void gf_hint_at_other_simulation(gf_error *error, const gf_simulation *sim, const gf_text *start);

#endif
