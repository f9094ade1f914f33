/* The host that runs a worker's loop, with all of the tested code in its one process. */
#ifndef GRIDFUZZ_LOOP_HOST_H
#define GRIDFUZZ_LOOP_HOST_H

#include "pool/job.h"
#include "pool/watchdog.h"

typedef struct {
    gf_host host;
    const gf_job *job;
    const gf_executor_set *set; /* the same code, with each side alone */
    gf_worker_block *block;
    int64_t bytes_at_start;
    gf_failure reported_deaths[GF_KNOWN_DEATHS]; /* beside the block's */
} gf_loop_host;

void gf_loop_host_init(gf_loop_host *host, const gf_job *job, const gf_executor_set *set, int file,
                       gf_worker_block *block);
void gf_loop_host_free(gf_loop_host *host);

/* As gf_run_cases. A death or a time-out there is a failure too, which the block then has. */
gf_loop_result gf_run_cases_in_host(gf_loop_host *host);

/* Whether this case fails there as the first of a new process. */
bool gf_fails_in_new_host(gf_loop_host *host, const gf_case *c);

#endif
