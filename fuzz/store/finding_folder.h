/* A finding's folder, DIR/findings/ID. docs/reference.md lists what it holds. */
#ifndef GRIDFUZZ_FINDING_FOLDER_H
#define GRIDFUZZ_FINDING_FOLDER_H

#include "store/finding.h"

/* The files beside finding.json. One that is NULL is not written. */
typedef struct {
    const gf_text *shrunk, *original, *answer, *output, *log, *reproducer;
} gf_finding_files;

/* The folder appears whole or not at all, with copies of the code that `built` ran. If another
 * process got there first, its folder stands. */
bool gf_finding_write(const gf_finding *finding, gf_finding_files files, const gf_config *built,
                      gf_error *error);
/* Replaces these files and finding.json in a folder that is there, each whole. */
bool gf_finding_rewrite(const gf_finding *finding, gf_finding_files files, gf_error *error);

/* Keeps a further case with a finding, unless it has it. `kept` gets the case's file. */
bool gf_finding_add_case(gf_path *kept, const char *folder, const gf_text *text, gf_error *error);
/* The files of its cases other than case.in: the original, and those that were added. */
bool gf_list_other_cases(gf_list *files, const char *folder, gf_error *error);
bool gf_file_holds(const char *folder, const char *name, const gf_text *text);

/* Checks that the folder is whole. Whatever it returns, the finding is to be freed. */
gf_read_status gf_finding_read(gf_finding *finding, const char *folder, gf_error *error);
bool gf_is_finding(const char *folder);
gf_path gf_finding_case(const gf_finding *finding);
gf_path gf_finding_reproducer(const gf_finding *finding); /* of one that has it */

/* Gives `config` what it leaves open. A user's file that is gone is replaced by the folder's copy.
 */
bool gf_config_from_finding(gf_config *config, const gf_finding *finding, gf_error *error);

bool gf_finding_mark(gf_finding *finding, gf_finding_state state, gf_error *error);

/* Takes a folder out of sight at once, and then removes it. */
void gf_finding_remove(const char *folder);

#endif
