/* What grids of the input and outputs have in common: a type, sides, a place in memory, and the
 * errors that they may have. */
#ifndef GRIDFUZZ_DESCRIPTION_ARRAYS_H
#define GRIDFUZZ_DESCRIPTION_ARRAYS_H

#include "description/compiler.h"

#define GF_ARRAY_KEYS "grid rows columns layers type stride align within ulps tolerance"

/* Its name, its sides and, if it has a "type", that. */
bool gf_compile_array(gf_array *array, gf_compiler *c, const json_t *json, const char *key);
/* The rest, once its type is known. */
bool gf_compile_memory(gf_array *array, gf_compiler *c, const json_t *json);

/* After the whole input. `list` may be NULL. */
bool gf_compile_outputs(gf_compiler *c, const json_t *list);

#endif
