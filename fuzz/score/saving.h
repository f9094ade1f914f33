/* Adding to the corpus a few small cases that kill all that the search has killed. */
#ifndef GRIDFUZZ_SAVING_H
#define GRIDFUZZ_SAVING_H

#include "score/plan.h"

/* `saved` gets their files. Past the deadline, cases are saved as they were found. */
bool gf_save_killers(gf_list *saved, const gf_scoring *scoring, const char *folder,
                     gf_error *error);

#endif
