/* A worker's process. It runs the loop, or has a host run it, and looks at each case that fails or
 * shows something new with every side in a process of its own. */
#ifndef GRIDFUZZ_WORKER_H
#define GRIDFUZZ_WORKER_H

#include "pool/job.h"

typedef struct {
    gf_job job;
    int file;     /* that holds: */
    void *memory; /* see worker_block.h */
    int reports;  /* a pipe, for each gf_failure_report */
} gf_worker_start;

/* For gf_launch, with a gf_worker_start. If it does not end well, its block has the error. */
int gf_work(void *start);

#endif
