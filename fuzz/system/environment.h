/* The environment that children get. */
#ifndef GRIDFUZZ_ENVIRONMENT_H
#define GRIDFUZZ_ENVIRONMENT_H

#include "support/base.h"

/* In a child: drops what could change a verdict or stop an engine, and sets `ours`, which may be
 * NULL. The user's other variables stay, since their own code may need them. */
void gf_set_child_environment(const gf_list *ours);

/* Sanitizers before LLVM 17 die in some starts where the kernel draws addresses from 32 bits. The
 * first turns that drawing off, for what this process executes. Docker may refuse it. */
bool gf_fix_addresses(void);
bool gf_can_fix_addresses(void);

/* Raises the limits that a shell may have set low, and refuses those that stay too low. */
bool gf_raise_limits(gf_error *error);

#endif
