/* A version 2 description as a layout. */
#ifndef GRIDFUZZ_DESCRIPTION_SECTIONS_H
#define GRIDFUZZ_DESCRIPTION_SECTIONS_H

#include "description/keys.h"

/* The layout points into `json` and `words`. An error starts with the key at fault. */
bool gf_compile_layout(gf_layout *layout, gf_words *words, json_t *json, gf_error *error);

#endif
