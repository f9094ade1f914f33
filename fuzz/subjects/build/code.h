/* A piece of a user's code, and how to run it once it is built. */
#ifndef GRIDFUZZ_CODE_H
#define GRIDFUZZ_CODE_H

#include "subjects/runners/protocol.h"
#include "support/files.h"

typedef enum { GF_OWN, GF_SOURCE, GF_LINK, GF_COMMAND } gf_code_kind;

/* All zeros stands for the simulation's own implementations, or its own reference. */
typedef struct {
    gf_code_kind kind;
    gf_list words; /* files, by absolute path, or a command */

    /* Filled by gf_code_build. */
    gf_list plain;        /* runs one case */
    gf_list warm;         /* serves many */
    gf_reuse reuse;       /* the most that `warm` can do */
    bool is_native;       /* machine code, which a debugger can run */
    gf_list input_names;  /* files that it may read in place of standard input */
    gf_list output_names; /* and write in place of standard output */
    uint64_t code_hash;
} gf_code;

/* A command runs in a scratch folder, so its words that name files here become absolute. */
bool gf_code_add(gf_code *code, gf_code_kind kind, const char *word, gf_error *error);
/* Builds into the cache unless it is there. The compiler's errors go to standard error. */
bool gf_code_build(gf_code *code, const char *sim, int64_t memory_limit, gf_error *error);
/* A short name for people. */
const char *gf_code_name(const gf_code *code);

/* Copies which code it is, and nothing of its build. */
void gf_code_copy(gf_code *to, const gf_code *from);
void gf_code_free(gf_code *code);

#endif
