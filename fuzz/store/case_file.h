/* A stored case to look at again: a finding's, a person's file, or an engine's raw one. */
#ifndef GRIDFUZZ_CASE_FILE_H
#define GRIDFUZZ_CASE_FILE_H

#include "store/finding_folder.h"

typedef struct {
    gf_path path;
    bool is_raw;
    gf_case input;
    bool of_finding;
    gf_finding finding;
    bool has_pinned;
    gf_result pinned; /* from NAME.ans or else NAME.out, beside a plain NAME.in */
    gf_path pinned_path;
} gf_case_file;

bool gf_is_named_as_case(const char *path);

/* A file whose simulation is known. */
bool gf_case_file_read(gf_case_file *file, const char *path, const gf_config *config,
                       gf_error *error);

/* Anything. What `config` leaves open comes from the finding, or is guessed. `path` may also be the
 * id of a finding in `dir`. */
bool gf_case_file_open(gf_case_file *file, gf_config *config, const char *path, const char *dir,
                       gf_error *error);
void gf_case_file_free(gf_case_file *file);

/* Writes a case as clean text, and the folders on its way. */
bool gf_write_case(const char *path, const gf_domain *domain, const gf_case *c, gf_error *error);

#endif
