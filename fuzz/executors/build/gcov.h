/* Counting the lines of C and C++; see gf_language. */
#ifndef GRIDFUZZ_GCOV_H
#define GRIDFUZZ_GCOV_H

#include "executors/build/language.h"

bool gf_build_for_gcov(gf_executable *counting, gf_build *build, const char *folder,
                       gf_error *error);
bool gf_take_gcov_counts(gf_text *counts, const char *folder, gf_error *error);

#endif
