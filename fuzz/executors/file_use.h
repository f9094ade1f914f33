/* Which files a watched run has opened, by the user's own paths. */
#ifndef GRIDFUZZ_FILE_USE_H
#define GRIDFUZZ_FILE_USE_H

#include "executors/process_run.h"

/* Those in the workspace, unless it says otherwise. */
typedef struct {
    bool read_standard_input;
    gf_list missing;
    gf_list sought;     /* that it asked about, or would have seen in a folder that it listed */
    gf_list written;    /* that are not empty or could not be made; standard output's comes first */
    bool moved_output;  /* whether there is such a one */
    gf_list far_inputs; /* outside the workspace, and named as a case's file would be */
} gf_files_used;

gf_files_used gf_files_used_by(const gf_launcher *launcher);
void gf_files_used_free(gf_files_used *used);

/* Only for choosing among files that a run has been seen to use alike. */
bool gf_is_named_like_input(const char *path);
bool gf_is_named_like_output(const char *path);

#endif
