/* What a process and all below it have used, as /proc tells it. */
#ifndef GRIDFUZZ_USAGE_H
#define GRIDFUZZ_USAGE_H

#include "support/base.h"

#include <sys/types.h>

enum { GF_MOST_CHILDREN = 512 };

/* A tree of processes is in the last of these states that any of its threads is in. */
typedef enum { GF_GONE, GF_ASLEEP, GF_STOPPED, GF_RUNNABLE } gf_activity;

typedef struct {
    double cpu_seconds; /* with those of the children that have ended */
    gf_activity activity;
} gf_usage;

gf_usage gf_usage_of(pid_t root);

int64_t gf_resident_bytes_of_tree(pid_t root);
/* Of this process alone, and without what it shares. */
int64_t gf_private_bytes(pid_t pid);

/* Signals those below `root` that have started no other: the ones that do the work. */
void gf_signal_leaves(pid_t root, int signal_number);
/* Those of its first thread. Returns -1 if this kernel does not list children. */
int gf_list_children(pid_t children[GF_MOST_CHILDREN], pid_t parent);

#endif
