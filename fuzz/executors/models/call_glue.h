/* The glue that makes a model of a description's "call". */
#ifndef GRIDFUZZ_MODELS_CALL_GLUE_H
#define GRIDFUZZ_MODELS_CALL_GLUE_H

#include "executors/build/code.h"
#include "input/layout.h"

/* Sets the code's units, and makes it a model. `key` is its own in the description. */
bool gf_write_call_glue(gf_code *code, const gf_simulation *sim, const char *key, gf_error *error);

/* A line for each header that the code links or, with none, for its first source. */
void gf_add_includes_of_call(gf_text *out, const gf_code *code);

/* For code that has been built. */
bool gf_is_call_in_cxx(const gf_code *code);

/* The call, without the semicolon that may have been typed after it. */
gf_text gf_expression_of_call(const gf_code *code);

const char *gf_c_type_of(const gf_array *array);

#endif
