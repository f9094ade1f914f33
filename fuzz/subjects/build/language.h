/* The languages that --source and --link take. */
#ifndef GRIDFUZZ_LANGUAGE_H
#define GRIDFUZZ_LANGUAGE_H

#include "host/process.h"
#include "subjects/build/source.h"

typedef struct {
    gf_code *code;
    const char *sim;
    const char *file; /* the first of the code's */
    gf_text source;   /* its text */
    int64_t memory_limit;
    gf_path folder; /* where the build goes, or has gone */
    gf_text complaints;
} gf_build;

typedef struct {
    const char *extensions; /* in lower case, between spaces */
    const char *tools;      /* any one of which is needed */
    /* Fills the folder. If the code is at fault, the tool's own words go in `complaints`. */
    bool (*compile)(gf_build *build, gf_error *error);
    /* Fills the code's commands from the finished folder. */
    bool (*describe)(gf_build *build, gf_error *error);
} gf_language;

/* Every language, in the order in which they are asked. A new one is a file that defines one of
 * these, and its name here. */
#define GF_LANGUAGES(X) X(gf_native) X(gf_python) X(gf_java) X(gf_javascript)

#define GF_DECLARE_LANGUAGE(name) extern const gf_language name;
GF_LANGUAGES(GF_DECLARE_LANGUAGE)

/* Tells a runner in another language the descriptors of protocol.h, as two arguments. */
void gf_add_server_descriptors(gf_list *command);

/* Runs a tool in the build's folder, and frees `command`. The first complaints are kept. */
bool gf_build_step(gf_build *build, gf_list *command, gf_error *error);

#endif
