/* A simulation described in JSON: its input's shape, and nothing else. */
#ifndef GRIDFUZZ_DESCRIPTION_H
#define GRIDFUZZ_DESCRIPTION_H

#include "description/keys.h"
#include "input/domain.h"
#include "input/symmetries.h"

enum { GF_DESCRIPTION_VERSION = 2 };

typedef struct gf_description {
    gf_simulation sim;
    json_t *json;
    gf_words words;
    gf_layout layout; /* of version 2; version 1 is the simulation's shape */
    gf_symmetries symmetries;
} gf_description;

bool gf_names_description(const char *path);
/* Of the compact JSON that a configuration keeps. */
gf_description *gf_description_parse(const char *text, const char *origin, gf_error *error);

/* `origin` is the file's name, for messages and for the simulation's name. */
gf_description *gf_description_of(json_t *json, const char *origin, gf_error *error);
gf_description *gf_description_read(const char *path, gf_error *error);
void gf_description_free(gf_description *description);

#endif
