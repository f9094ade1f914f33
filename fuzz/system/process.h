/* The one way to start a program or a worker.
 *
 * Each child runs under a reaper: a small process that adopts whatever the child leaves behind, and
 * ends all of it when the child ends, when it is told to, or when we die, even by SIGKILL. */
#ifndef GRIDFUZZ_PROCESS_H
#define GRIDFUZZ_PROCESS_H

#include "system/launch.h"

/* All zeros is a process that is not running. */
typedef struct {
    pid_t reaper;
    int ended; /* becomes readable when the process has ended */
    gf_exit exit;
    double cpu_seconds;
} gf_process;

bool gf_spawn(gf_process *process, const gf_launch *launch, gf_error *error);
/* Returns true if the process has ended within `seconds`. */
bool gf_process_wait(gf_process *process, double seconds);
void gf_process_stop(gf_process *process);
bool gf_process_succeeded(const gf_process *process);

/* Runs a tool to its end. `output` gets what it printed on both streams. */
bool gf_run_tool(gf_text *output, gf_launch launch, double seconds, gf_error *error);

/* Time during which we were stopped, as on a sleeping laptop, does not count. */
bool gf_wait_readable(int descriptor, double seconds);

/* These descriptors are above the standard ones and close on exec. Failure ends the program. */
int gf_memory_file(void);
void gf_pipe(int ends[2]);
void gf_close(int *descriptor);
void gf_empty_file(int descriptor);
/* Zeroed memory that children share; of a file, if `descriptor` is one. */
void *gf_shared_memory(int descriptor, size_t size) __attribute__((returns_nonnull));

/* For helpers that must outlive us: no handler of ours runs in the child. */
pid_t gf_fork_with_signals_blocked(void);

int gf_core_count(void);
double gf_own_cpu_seconds(void);

#endif
