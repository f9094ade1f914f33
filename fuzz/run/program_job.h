/* A job of `check` that gives its cases to programs, or to a simulation's own implementations. */
#ifndef GRIDFUZZ_PROGRAM_JOB_H
#define GRIDFUZZ_PROGRAM_JOB_H

#include "run/job.h"

/* Until the run is over, or the job has a failure. The job's `error` says why it returns false. */
bool gf_run_program_job(gf_job *job, gf_executor_set *set);

#endif
