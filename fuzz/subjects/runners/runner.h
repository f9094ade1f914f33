/* What the files that are linked around a user's code share. */
#ifndef GRIDFUZZ_RUNNER_H
#define GRIDFUZZ_RUNNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* link_main.c is linked before the user's files and server.c after, so the user's globals lie
 * between these. */
extern char gridfuzz_data_start, gridfuzz_data_end, gridfuzz_bss_start, gridfuzz_bss_end;

extern bool gridfuzz_serving;

/* Reports how the last case ended, and returns when the next is in place. */
void gridfuzz_reply_and_wait(int32_t status);

/* A simulation's adapter: hands the judge's text to the user's function, and prints its answer. */
void gridfuzz_adapt(FILE *answer, const char *input);

void __sanitizer_cov_trace_pc(void);
size_t __sanitizer_get_current_allocated_bytes(void);

#endif
