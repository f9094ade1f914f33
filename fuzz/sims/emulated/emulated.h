/* The AVX-512 back end, built for any CPU. */
#ifndef GRIDFUZZ_SIMS_EMULATED_H
#define GRIDFUZZ_SIMS_EMULATED_H

#include <gridfuzz/core.h>

/* The function itself is NULL in a program that was built without it. */
const gf_core *emulated_backend(void) __attribute__((weak));

#endif
