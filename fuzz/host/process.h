/* The one way to start a program or a worker.
 *
 * Each child runs under a reaper: a small process that adopts whatever the child leaves behind, and
 * ends all of it when the child ends, when it is told to, or when we die, even by SIGKILL. */
#ifndef GRIDFUZZ_PROCESS_H
#define GRIDFUZZ_PROCESS_H

#include "support/files.h"

#include <signal.h>
#include <sys/types.h>
#include <sys/wait.h>

enum { GF_MAX_DESCRIPTORS = 7 };

typedef struct {
    const gf_list *command;  /* or, to run a function of this program in the child: */
    int (*function)(void *); /* its result is the exit code; it keeps our standard streams */
    void *argument;
    const gf_list *environment; /* NAME=VALUE, added to ours */
    const char *folder;
    int descriptors[GF_MAX_DESCRIPTORS]; /* what the child's 0, 1, ... are; 0 for none */
    int64_t memory_limit;                /* resident bytes of the child and all it starts */
    int64_t file_limit;
    int64_t stack_size;
    double grace; /* seconds between SIGTERM and SIGKILL */
} gf_launch;

typedef struct {
    int status; /* as wait() gives it */
    bool out_of_memory;
} gf_exit;

/* By a signal that people and schedulers send, and not by one that a fault raises. */
static inline bool gf_was_killed(gf_exit exit) {
    int number = WIFSIGNALED(exit.status) ? WTERMSIG(exit.status) : 0;
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP;
}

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
void gf_close_all_but(int kept);

int gf_core_count(void);
double gf_own_cpu_seconds(void);

#endif
