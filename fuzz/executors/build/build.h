/* Building a user's code, and taking its snapshot. */
#ifndef GRIDFUZZ_BUILD_H
#define GRIDFUZZ_BUILD_H

#include "executors/build/language.h"
#include "executors/build/parallel.h"

/* As gf_code_add, but a source that is a program already, in no language of ours, is a command. */
bool gf_code_add_file(gf_code *code, gf_code_kind kind, const char *file, gf_error *error);

typedef struct {
    const char *sim; /* a built-in simulation's name, or NULL */
    int64_t memory_limit;
    gf_build_progress *progress; /* may be NULL */
} gf_build_plan;

/* All that a run needs, at once. The compiler's errors go to standard error. */
bool gf_build_codes(gf_code *const *codes, size_t count, gf_build_plan plan, gf_error *error);

/* NULL for a command. */
const gf_language *gf_language_of(const gf_code *code);

/* Some modules are known only once the program asks for them. See gf_language. */
bool gf_find_module(gf_path *file, const gf_code *code, const char *log);

#endif
