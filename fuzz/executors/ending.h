/* What a process's death says: its kind, and where it happened. */
#ifndef GRIDFUZZ_ENDING_H
#define GRIDFUZZ_ENDING_H

#include "compare/executor.h"
#include "system/stopwatch.h"

/* `result->log` must hold what the process wrote on standard error. `report` is what its sanitizers
 * wrote, and goes before that. */
void gf_read_ending(gf_result *result, gf_exit exit, const gf_text *report);

/* A report may also hold mere warnings. */
bool gf_names_a_fault(const gf_text *report);

void gf_set_hang(gf_failure *ending, const gf_stopwatch *watch);
/* For a run that began at `began` by gf_now, and has just ended. */
void gf_set_time_taken(gf_result *result, const gf_stopwatch *watch, double began);

#endif
