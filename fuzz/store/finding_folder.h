/* A finding's folder, DIR/findings/ID. docs/formats.md lists what it holds. */
#ifndef GRIDFUZZ_FINDING_FOLDER_H
#define GRIDFUZZ_FINDING_FOLDER_H

#include "store/finding.h"

/* The files beside finding.json. One that is NULL is not written. */
typedef struct {
    const gf_text *shrunk, *original, *answer, *output, *log;
} gf_finding_files;

/* The folder appears whole or not at all, with copies of the user's code. If another process got
 * there first, its folder stands. */
bool gf_finding_write(const gf_finding *finding, gf_finding_files files, gf_error *error);

/* Checks that the folder is whole. Whatever it returns, the finding is to be freed. */
gf_read_status gf_finding_read(gf_finding *finding, const char *folder, gf_error *error);
bool gf_is_finding(const char *folder);
gf_path gf_finding_case(const gf_finding *finding);

/* Gives `setup` what it leaves open. A user's file that is gone is replaced by the folder's copy.
 */
bool gf_setup_from_finding(gf_setup *setup, const gf_finding *finding, gf_error *error);

bool gf_finding_mark(gf_finding *finding, bool fixed, gf_error *error);

#endif
