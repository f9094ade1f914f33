/* What this CPU can do, by the names that compilers give its features. */
#ifndef GRIDFUZZ_CPU_H
#define GRIDFUZZ_CPU_H

#include "support/base.h"

bool gf_cpu_has(const char *feature);
/* Fails on a name that no CPU is known to have, since a slip would leave code untested. */
bool gf_check_cpu_feature(const char *feature, gf_error *error);

#endif
