/* Where this program's other files are: beside it in a build folder, or under its prefix. */
#ifndef GRIDFUZZ_INSTALL_H
#define GRIDFUZZ_INSTALL_H

#include "support/files.h"

/* Hosts, fuzz targets and the mutator. */
gf_path gf_helper_path(const char *name);
/* The corpus, the report's page and the servers of users' programs. */
gf_path gf_data_path(const char *name);
/* This program, as a command that works from the working directory. */
gf_path gf_own_command(void);
/* The host of a build, such as "asan" or "optimized". */
gf_path gf_host_path(const char *build);

#endif
