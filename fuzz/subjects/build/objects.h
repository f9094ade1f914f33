/* One source file as an object, cached by all that the preprocessor reads.
 *
 * The codes of a run share a journal: a scratch folder that says what the run has preprocessed and
 * compiled so far, so that none of its processes does that again. */
#ifndef GRIDFUZZ_OBJECTS_H
#define GRIDFUZZ_OBJECTS_H

#include "subjects/build/attempt.h"

typedef struct {
    const gf_code *code;
    gf_attempt attempt;
    const char *file;
} gf_unit;

/* The same for two units if, and only if, their command is. */
uint64_t gf_unit_hash(const gf_unit *unit);

typedef struct {
    uint64_t hash;
    bool preprocessed;
    bool embeds_files; /* through the assembler, which does not say which */
    bool includes_model_header;
} gf_source_facts;

/* `files` gets the user's, that the preprocessor has read. */
bool gf_preprocess(gf_source_facts *facts, gf_list *files, const gf_unit *unit, gf_error *error);

typedef struct {
    gf_path file;    /* the object; or, if it was not built, the compiler's complaints */
    gf_path symbols; /* as `nm --format=sysv` lists them, where nm could */
    bool built, preprocessed, has_void_main;
    bool refused_before; /* by an earlier run */
} gf_object;

/* Adds what it reads to the code's snapshot. That the file was refused is a result. */
bool gf_compile_object(gf_object *object, const gf_unit *unit, gf_error *error);

#endif
