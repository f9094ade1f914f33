/* What building a model adds to building any C or C++. */
#ifndef GRIDFUZZ_MODEL_BUILD_H
#define GRIDFUZZ_MODEL_BUILD_H

#include "executors/build/code.h"

/* Sets `is_model`, by what the preprocessor says that its sources include, or by what its objects
 * define. */
bool gf_find_out_if_model(gf_code *code, gf_error *error);

/* Turns the modules that were built into commands. `functions` is what they define. */
bool gf_finish_model(gf_code *code, const char *functions, gf_error *error);

#endif
