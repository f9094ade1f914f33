/* Working ahead on all cores, so that building each code in turn finds its objects in the cache. */
#ifndef GRIDFUZZ_PARALLEL_H
#define GRIDFUZZ_PARALLEL_H

#include "executors/build/code.h"

typedef void gf_build_progress(size_t done, size_t count);

/* For C and C++. Whatever goes wrong is told when the code is built. `progress` may be NULL. */
void gf_preprocess_ahead(gf_code *const *codes, size_t count);
void gf_compile_ahead(gf_code *const *codes, size_t count, gf_build_progress *progress);

#endif
