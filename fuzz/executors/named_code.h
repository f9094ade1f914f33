/* The code that a description names. Options come first, so each key fills only what they left. */
#ifndef GRIDFUZZ_NAMED_CODE_H
#define GRIDFUZZ_NAMED_CODE_H

#include "executors/config.h"

/* Takes all but the subjects, from the description that has just been read from `path`. */
bool gf_take_named_code(gf_config *config, const char *path, gf_error *error);

typedef struct {
    gf_code *items;
    size_t count;
    gf_list not_run; /* the names of those that need what this CPU lacks */
} gf_named_subjects;

/* Those that --only picks, or all. There are none if the configuration has a subject already. */
bool gf_read_named_subjects(gf_named_subjects *subjects, const gf_config *config, gf_error *error);
void gf_named_subjects_free(gf_named_subjects *subjects);

/* For work on a single subject: makes the named one the configuration's, and refuses several. */
bool gf_take_named_subject(gf_config *config, gf_error *error);

/* For work on the reference alone. One that is an older commit needs a subject to go by. */
bool gf_take_subject_for_reference(gf_config *config, gf_error *error);

/* A finding's subject becomes what the description now gives that name, if it still has it. */
void gf_renew_named_subject(gf_config *config);

#endif
