/* A small program that repeats a call's failure with no gridfuzz, for the user's own tests. */
#ifndef GRIDFUZZ_REPRODUCER_H
#define GRIDFUZZ_REPRODUCER_H

#include "executors/executor_set.h"

typedef struct {
    gf_text source;
    const char *name; /* of its file; NULL if there is none */
} gf_reproducer;

/* There is none unless the code has a call, and the failure needs nothing but this one case. */
gf_reproducer gf_write_reproducer(const gf_executor_set *set, const gf_verdict *verdict);

#endif
