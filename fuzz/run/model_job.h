/* A job of `check` that tests models. Its probe draws and screens the cases, and the job looks only
 * at those that fail, or that show something new. */
#ifndef GRIDFUZZ_MODEL_JOB_H
#define GRIDFUZZ_MODEL_JOB_H

#include "run/job.h"

/* In the job. False if the job has an error. */
bool gf_run_model_job(gf_job *job, gf_executor_set *set);

typedef enum {
    GF_SCREENED_ALL,
    GF_SCREEN_PAUSED,
    GF_SCREENED_A_FAILURE,
    GF_SCREEN_BROKEN
} gf_screen_end;

/* In its probe. */
gf_screen_end gf_screen_cases(gf_screen *screen, gf_job *job, gf_jobs *all);

#endif
