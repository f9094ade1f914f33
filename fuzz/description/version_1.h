/* A description of version 1, which is one line and one grid, as a shape. */
#ifndef GRIDFUZZ_VERSION_1_H
#define GRIDFUZZ_VERSION_1_H

#include "description/keys.h"

/* The shape points into `json` and `words`. An error starts with the key at fault. */
bool gf_read_shape(gf_shape *shape, gf_words *words, json_t *json, gf_error *error);

#endif
