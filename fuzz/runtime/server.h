/* What the files that are linked around a user's code share. */
#ifndef GRIDFUZZ_RUNTIME_SERVER_H
#define GRIDFUZZ_RUNTIME_SERVER_H

#include "protocol.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* rewind.c is linked before the user's files and marks.c after, so the user's globals lie between
 * these. */
extern char gridfuzz_data_start, gridfuzz_data_end, gridfuzz_bss_start, gridfuzz_bss_end;

/* So do their destructors. */
void gridfuzz_first_destructor(void);
void gridfuzz_last_destructor(void);

typedef void gridfuzz_constructor(int argc, char **argv, char **environment);

/* Reports how the last case ended, and waits for the next. Returns the core that the request came
 * from, or -1. */
typedef int gridfuzz_replier(int32_t status);

/* Runs the constructors that follow `after`, and main, for this case and for many more. It returns
 * only if it cannot, having run nothing. */
void gridfuzz_run_in_place(gridfuzz_constructor *after, gridfuzz_replier *reply_and_wait, int argc,
                           char **argv);

extern gf_run_counts *gridfuzz_counts; /* NULL in a plain run */
extern gf_comparisons *gridfuzz_comparisons;
void __sanitizer_cov_trace_pc(void);
/* NULL in the build without sanitizers. */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

#endif
