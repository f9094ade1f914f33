/* A commit's files, as a tree in the cache beside the working tree. What is lent to it from there
 * is a link. */
#ifndef GRIDFUZZ_OLD_TREE_H
#define GRIDFUZZ_OLD_TREE_H

#include "executors/build/code.h"

/* Each takes the code whose `working_tree` and `old_tree` these are. */

/* What follows `folder` in `path`, from its slash on; or NULL. */
const char *gf_path_below(const char *folder, const char *path);
/* With its folders' links followed. A file that is a link stays one, as the commit may have it
 * point elsewhere. */
gf_path gf_resolved(const char *path);
/* The same place in the commit's tree, or the path itself if it is outside the working tree. */
gf_path gf_old_path(const gf_code *code, const char *path);
/* For a path in that tree: whether it is the commit's own. */
bool gf_is_of_commit(const gf_code *code, const char *path);
/* For one of today's: whether it is in the working tree, and not in the commit. */
bool gf_commit_lacks(const gf_code *code, const char *path);

/* Makes the link to a file that the commit lacks, or takes it away. */
bool gf_lend(const gf_code *code, const char *path, bool is_lent, gf_error *error);
/* The commit's file, since gone, that today's was moved or renamed from; or "". */
gf_path gf_find_origin(const gf_code *code, const char *path);

#endif
