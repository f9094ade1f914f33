/* The file of findings that are set aside. It lies in the working folder, to be committed. */
#ifndef GRIDFUZZ_IGNORE_FILE_H
#define GRIDFUZZ_IGNORE_FILE_H

#include "store/finding.h"

/* With no such file there are no rules. `dir` is the campaign's folder. */
bool gf_read_ignore_file(gf_ignore_rules *rules, const char *dir, gf_error *error);

/* `rules` may be NULL. */
bool gf_is_set_aside(const gf_finding *finding, const gf_ignore_rules *rules);

/* Adds a rule for the finding, given by its folder or its id in `dir`, and writes the file. All
 * open findings beside it that the rule covers are marked, and listed in `covered`. */
bool gf_ignore_finding(gf_list *covered, gf_ignore_rules *rules, const char *finding,
                       const char *dir, const char *reason, gf_error *error);

#endif
