/* A small working project, for a user to start from. */
#ifndef GRIDFUZZ_PROJECT_H
#define GRIDFUZZ_PROJECT_H

#include "support/files.h"

/* `written` gets the files, the description first. If any of them is there, none is written. */
bool gf_write_project(gf_list *written, const char *folder, gf_error *error);

#endif
