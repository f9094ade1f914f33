/* A subject's own code at an older commit, as its reference. */
#ifndef GRIDFUZZ_REVISION_H
#define GRIDFUZZ_REVISION_H

#include "executors/build/code.h"

/* Turns a GF_REVISION into code that is ready to be built as `subject` has been. */
bool gf_take_from_revision(gf_code *reference, const gf_code *subject, gf_error *error);
/* Once it is built. Fails if it has read today's version of a file that the commit has. */
bool gf_check_is_of_revision(gf_code *reference, gf_error *error);

#endif
