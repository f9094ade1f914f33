/* A simulation's own implementations, built again with edits. gridfuzz_add_program leaves a recipe
 * for that, and a host that lacks only them. */
#ifndef GRIDFUZZ_OWN_CODE_H
#define GRIDFUZZ_OWN_CODE_H

#include "executors/build/language.h"
#include "executors/build/parallel.h"

/* As a language's build_editable, of a host. `progress` may be NULL. */
bool gf_build_editable_host(gf_executable *editable, gf_path *list, gf_build_progress *progress,
                            gf_error *error);

#endif
