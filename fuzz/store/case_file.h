/* A stored case to look at again: a finding's folder, a person's file, or an engine's raw one. */
#ifndef GRIDFUZZ_CASE_FILE_H
#define GRIDFUZZ_CASE_FILE_H

#include "testing/triage.h"

typedef struct {
    gf_path file;
    json_t *finding; /* NULL for a plain file */
    bool is_raw;
    gf_case input;
    gf_text pinned; /* from NAME.out, beside a plain NAME.in */
    bool has_pinned;
} gf_case_file;

/* The simulation that a file is for, by its folder's name or else by its content. */
const gf_simulation *gf_guess_simulation(const char *path, gf_error *error);

/* Adds to a reader's error, if the text that it refused is another simulation's. */
void gf_hint_at_other_simulation(gf_error *error, const gf_simulation *sim, const gf_text *start);

/* A file whose simulation is known. */
bool gf_case_file_read(gf_case_file *file, const char *path, const gf_setup *setup,
                       gf_error *error);

/* Anything. What `setup` leaves open comes from the finding, or is guessed. `path` may also be the
 * id of a finding in `dir`. */
bool gf_case_file_open(gf_case_file *file, gf_setup *setup, const char *path, const char *dir,
                       gf_error *error);
void gf_case_file_free(gf_case_file *file);

/* Judges it, with its pinned answer too. If that is what is wrong, the verdict blames `*pinned`. */
bool gf_case_file_examine(gf_verdict *verdict, gf_subject *pinned, gf_subject_set *set,
                          const gf_case_file *file, gf_error *error);

#endif
