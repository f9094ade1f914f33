/* Merging campaign folders, for machines that share no disk. */
#ifndef GRIDFUZZ_MERGE_H
#define GRIDFUZZ_MERGE_H

#include "support/base.h"

/* Adds another campaign's machines, cases and findings to this one. Twice is the same as once. */
bool gf_merge_campaign(const char *dir, const char *other, gf_error *error);

#endif
