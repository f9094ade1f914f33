/* A grid section of a description. */
#ifndef GRIDFUZZ_DESCRIPTION_GRIDS_H
#define GRIDFUZZ_DESCRIPTION_GRIDS_H

#include "description/compiler.h"

bool gf_compile_grid(gf_compiler *c, int parent, const json_t *json, const char *key);

#endif
