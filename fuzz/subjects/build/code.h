/* A user's code, and how to run it once it is built. */
#ifndef GRIDFUZZ_CODE_H
#define GRIDFUZZ_CODE_H

#include "host/json.h"
#include "support/files.h"

typedef enum { GF_OWN, GF_SOURCE, GF_LINK, GF_COMMAND } gf_recipe_kind;

/* All zeros stands for the simulation's own implementations, or its own reference. */
typedef struct {
    gf_recipe_kind kind;
    gf_list words; /* files, by absolute path, or a command */

    /* Filled by gf_recipe_build. */
    gf_list plain;        /* runs one case */
    gf_list warm;         /* serves many; empty if there is no such way */
    gf_list input_names;  /* files that it may read in place of standard input */
    gf_list output_names; /* and write in place of standard output */
    uint64_t code_hash;
} gf_recipe;

/* A command runs in a scratch folder, so its words that name files here become absolute. */
bool gf_recipe_add(gf_recipe *recipe, gf_recipe_kind kind, const char *word, gf_error *error);
/* Builds into the cache unless it is there. The compiler's errors go to standard error. */
bool gf_recipe_build(gf_recipe *recipe, const char *sim, int64_t memory_limit, gf_error *error);
/* A short name for people. */
const char *gf_recipe_name(const gf_recipe *recipe);

json_t *gf_recipe_to_json(const gf_recipe *recipe, bool as_built);
void gf_recipe_from_json(gf_recipe *recipe, const json_t *json);
void gf_recipe_free(gf_recipe *recipe);

#endif
