/* What a process's death says: its kind, and where it happened. */
#ifndef GRIDFUZZ_ENDING_H
#define GRIDFUZZ_ENDING_H

#include "compare/subject.h"
#include "host/process.h"

enum { GF_LONGEST_LOG = 32 * 1024 };

/* `result->log` must hold what the process wrote on standard error. */
void gf_read_ending(gf_result *result, gf_exit exit);

void gf_set_hang(gf_result *result, double seconds);

#endif
