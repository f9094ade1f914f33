/* One build of C or C++: its objects, linked as a program or as a model's module. */
#ifndef GRIDFUZZ_COMPILER_H
#define GRIDFUZZ_COMPILER_H

#include "executors/build/attempt.h"
#include "executors/build/language.h"

/* It holds no pointer, so that a child can fill it. */
typedef struct {
    bool built;
    gf_path file;  /* in the cache: what was built, or else the compiler's complaints */
    size_t errors; /* how far from building it is */
    bool refused_before, can_rewind, has_void_main;
    gf_name functions; /* of a model's, that it defines; see gf_list_model_functions */
} gf_compiled;

/* False if the attempt could not be made. That the code was refused is a result. */
bool gf_compile(gf_compiled *result, const gf_build *build, gf_attempt attempt, gf_error *error);

/* Links objects with edits to libraries, one of which has the main function. It lasts for the run.
 */
bool gf_link_editable_host(gf_path *program, const gf_code *code, const gf_list *objects,
                           const gf_list *libraries, gf_error *error);

#endif
