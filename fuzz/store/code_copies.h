/* The copies of a user's code that a finding holds. `role` is "subject" or "reference". */
#ifndef GRIDFUZZ_CODE_COPIES_H
#define GRIDFUZZ_CODE_COPIES_H

#include "executors/build/code.h"

/* From the snapshot of built code, so they are what ran. */
bool gf_write_code_copies(const char *folder, const char *role, const gf_code *code,
                          gf_error *error);
/* Points `code` at the copies of those of its files that are gone, and says so. */
bool gf_fall_back_on_copies(gf_code *code, const char *folder, const char *role, gf_error *error);

#endif
