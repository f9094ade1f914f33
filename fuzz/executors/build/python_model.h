/* A model or a call in Python, which runtime/model_host.py runs. */
#ifndef GRIDFUZZ_PYTHON_MODEL_H
#define GRIDFUZZ_PYTHON_MODEL_H

#include "executors/build/language.h"

bool gf_build_python_model(gf_build *build, const char *interpreter, gf_error *error);

#endif
