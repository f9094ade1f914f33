/* Reading a repository's history. Nothing here changes its checkout, its index or its settings. */
#ifndef GRIDFUZZ_GIT_H
#define GRIDFUZZ_GIT_H

#include "support/files.h"

/* The real path of the top of the working tree that `folder` lies in. */
bool gf_find_working_tree(gf_path *top, const char *folder, gf_error *error);
/* That of the repository which has this one as a submodule. False if there is none. */
bool gf_find_superproject(gf_path *outer, const char *top);
/* Whether git tracks the file, or any below the folder. */
bool gf_is_tracked(const char *path);
/* Its whole hash. */
bool gf_find_commit(gf_name *commit, const char *top, const char *revision, gf_error *error);
/* Writes the commit's files, and those of its submodules, unless `to` has them already. One whose
 * content the repository lacks, as a partial copy may, becomes a link to this name. */
#define GF_LACKING_CONTENT "(git lacks its content)"
bool gf_export_commit(const char *to, const char *top, const char *commit, gf_error *error);

#endif
