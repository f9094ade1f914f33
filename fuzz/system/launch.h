/* How a child is to be started, and how it ended. */
#ifndef GRIDFUZZ_LAUNCH_H
#define GRIDFUZZ_LAUNCH_H

#include "support/files.h"

#include <signal.h>
#include <sys/types.h>
#include <sys/wait.h>

enum { GF_MAX_DESCRIPTORS = 8 };

typedef struct {
    const gf_list *command;  /* or, to run a function of this program in the child: */
    int (*function)(void *); /* its result is the exit code; it keeps our standard streams */
    void *argument;
    const gf_list *environment; /* NAME=VALUE, see environment.h */
    const char *folder;
    const char *only_writable; /* the one folder in which it may change files; or NULL for all */
    int descriptors[GF_MAX_DESCRIPTORS]; /* what the child's 0, 1, ... are; 0 for none */
    int64_t memory_limit;                /* resident bytes of the child and all it starts */
    int64_t file_limit;
    int64_t stack_size;
    bool has_sanitizer; /* and so gets fixed addresses, where the system allows that */
    double grace;       /* seconds between SIGTERM and SIGKILL */
} gf_launch;

typedef struct {
    int status; /* as wait() gives it */
    bool out_of_memory;
} gf_exit;

/* By a signal that people and schedulers send, and not by one that a fault raises. A shell or a JVM
 * says so with its exit code. */
static inline bool gf_was_killed(gf_exit exit) {
    int number = WIFSIGNALED(exit.status) ? WTERMSIG(exit.status) : WEXITSTATUS(exit.status) - 128;
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP;
}

#endif
