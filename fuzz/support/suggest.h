/* "Did you mean ...?" */
#ifndef GRIDFUZZ_SUGGEST_H
#define GRIDFUZZ_SUGGEST_H

#include "support/base.h"

/* Fails with "unknown WHAT 'NAME'", and the nearest of `known` or else all of them. */
bool gf_fail_unknown(gf_error *error, const char *what, const char *name, const gf_list *known);

#endif
