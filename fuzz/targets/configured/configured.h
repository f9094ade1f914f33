/* Users' code in a host or a lone target. Reading its configuration takes more than libc, so a host
 * with MSan is linked without these. */
#ifndef GRIDFUZZ_CONFIGURED_H
#define GRIDFUZZ_CONFIGURED_H

#include "compare/verdict.h"
#include "modules/local_set.h"

/* That of the environment. `local->current` may be NULL. */
__attribute__((weak)) bool gf_open_configured(gf_test *test, gf_local_set *local, gf_error *error);

/* One build of a model, by the words of its command. */
__attribute__((weak)) gf_executor *gf_open_model(gf_local_set *local, char **words,
                                                 bool is_reference, gf_error *error);

#endif
