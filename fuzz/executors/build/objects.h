/* One source file as an object, cached by all that the preprocessor reads. */
#ifndef GRIDFUZZ_OBJECTS_H
#define GRIDFUZZ_OBJECTS_H

#include "executors/build/preprocess.h"

#define GF_GCOV_NOTES "user.gcno" /* beside an object that counts lines */

typedef struct {
    gf_path file;    /* the object; or, if it was not built, the compiler's complaints */
    gf_path symbols; /* as `nm --format=sysv` lists them, where nm could */
    bool built, preprocessed, has_void_main;
    bool refused_before; /* by an earlier run */
} gf_object;

/* Adds what it reads to the code's snapshot. That the file was refused is a result. */
bool gf_compile_object(gf_object *object, const gf_unit *unit, gf_error *error);

#endif
