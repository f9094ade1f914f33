/* One build of C or C++, with one compiler and one dialect. */
#ifndef GRIDFUZZ_COMPILER_H
#define GRIDFUZZ_COMPILER_H

#include "subjects/build/language.h"

typedef struct {
    const char *c, *cxx;
    const char *forget_folder; /* the flag by which a build serves from any working folder */
} gf_compilers;

typedef struct {
    const char *cxx_standard;
    bool all_cxx; /* even a file whose name ends in .c */
} gf_dialect;

typedef struct {
    const gf_compilers *compilers;
    const gf_dialect *dialect;
    bool sanitized;
    bool retries; /* what the cache says was refused before */
} gf_attempt;

/* It holds no pointer, so that a child can fill it. */
typedef struct {
    bool built;
    gf_path entry; /* in the cache: with the program, or with the compiler's complaints */
    size_t errors; /* how far from building it is */
    bool refused_before, can_rewind, has_void_main;
} gf_compiled;

/* False if the attempt could not be made. That the code was refused is a result. */
bool gf_compile(gf_compiled *result, const gf_build *build, gf_attempt attempt, gf_error *error);

bool gf_is_cxx(const char *file, const gf_dialect *dialect);
gf_path gf_compiled_program(const gf_compiled *result);
gf_path gf_compiled_complaints(const gf_compiled *result);
/* The compiler and the flags that matter to a user. */
gf_text gf_attempt_in_words(const gf_code *code, gf_attempt attempt);

#endif
