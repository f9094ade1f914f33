/* The system calls that a program needs in order to compute. */
#ifndef GRIDFUZZ_ALLOWED_CALLS_H
#define GRIDFUZZ_ALLOWED_CALLS_H

#include <stdbool.h>

/* Every other one fails from now on, those of later kernels included. Which files may be written is
 * for Landlock to say. The process must have given up new privileges. */
bool gf_allow_only_computing(void);

#endif
