/* Private folders, which go away however this program ends. Children use the same root. */
#ifndef GRIDFUZZ_SCRATCH_H
#define GRIDFUZZ_SCRATCH_H

#include "support/files.h"

/* Where a child's scratch folders go. */
#define GF_ENV_SCRATCH "GRIDFUZZ_SCRATCH"

bool gf_scratch_folder(gf_path *folder, const char *purpose, gf_error *error);

#endif
