/* Where a user's program runs: a scratch copy of its snapshot, in which each file lies under its
 * absolute path. So a name relative to the source, and one relative to the working folder, are the
 * same file, and the user's own is easily found from it. */
#ifndef GRIDFUZZ_WORKSPACE_H
#define GRIDFUZZ_WORKSPACE_H

#include "executors/build/snapshot.h"

/* `code` is the caller's to set, and the rest starts as zeros. Paths in the lists are the user's.
 */
typedef struct {
    const gf_code *code;
    gf_list inputs;  /* files that lead to the case */
    gf_list outputs; /* files that lead to the answer */
    gf_list data;    /* files of the user's that are on trial, and not yet in the snapshot */
    gf_list command; /* the command with its copy in place of a file that has changed, or empty */

    gf_path root, folder; /* the copy's "/", and the working folder in it */
    int descriptor;       /* of that folder, while it is as the lists say */
} gf_workspace;

/* False if a run has added or removed a file in the working folder, or a command's file changed. */
bool gf_workspace_is_fresh(const gf_workspace *workspace);
bool gf_workspace_lay_out(gf_workspace *workspace, gf_error *error);
bool gf_workspace_has(const gf_workspace *workspace, const char *path);
/* After a change to the lists or the snapshot. */
void gf_workspace_outdate(gf_workspace *workspace);
/* Whether the user has changed a command's file, and runs do not use its copy yet. */
bool gf_command_has_changed(const gf_workspace *workspace);
void gf_workspace_free(gf_workspace *workspace);

#endif
