/* A small working project, for a user to start from. */
#ifndef GRIDFUZZ_PROJECT_H
#define GRIDFUZZ_PROJECT_H

#include "support/files.h"

typedef struct {
    const char *name;
    const char *files; /* between spaces, with the description first */
    const char *holds; /* what to what */
    const char *tools; /* that its workflow installs, from tools.txt */
} gf_template;

/* With NULL, the usual one. */
const gf_template *gf_template_named(const char *name, gf_error *error);

/* `written` gets the files, the description first. If any of them is there, none is written. */
bool gf_write_project(gf_list *written, const gf_template *project, const char *folder,
                      gf_error *error);

#endif
