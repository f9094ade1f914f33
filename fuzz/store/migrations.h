/* What earlier releases stored, in today's terms. */
#ifndef GRIDFUZZ_MIGRATIONS_H
#define GRIDFUZZ_MIGRATIONS_H

#include "store/finding.h"

/* For one that has just been read. */
void gf_migrate_finding(gf_finding *finding);

/* Whether a stored finding is of the fault that has this signature today. */
bool gf_has_signature(const gf_finding *finding, const char *signature);

#endif
