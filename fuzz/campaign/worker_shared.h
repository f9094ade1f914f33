/* What a supervisor and its workers' fuzz targets tell each other. Both come from one build, so
 * plain structs will do. */
#ifndef GRIDFUZZ_WORKER_SHARED_H
#define GRIDFUZZ_WORKER_SHARED_H

#include "compare/failure.h"
#include "input/situations.h"

#include <stdatomic.h>

/* A worker shares memory with its supervisor, so that nothing is lost when it dies. */
enum { GF_SHARED_FAILURES = 8, GF_SHARED_FAMILIES = 251, GF_SHARED_TEXT = 1 << 20 };

typedef struct {
    uint32_t size;
    char text[GF_SHARED_TEXT];
} gf_shared_case;

typedef struct {
    gf_failure failure;
    char subject[64];
    uint64_t family; /* failures of one family probably share a fault */
    gf_shared_case input;
} gf_shared_failure;

typedef struct {
    _Atomic uint64_t cases;
    gf_tally tally;
    _Atomic bool busy; /* with `current` */
    uint64_t family_counts[GF_SHARED_FAMILIES];
    _Atomic uint32_t failures_written, failures_read;
    gf_shared_case current;
    gf_shared_failure failures[GF_SHARED_FAILURES];
} gf_worker_shared;

#define GF_ENV_SHARED "GRIDFUZZ_SHARED" /* that memory's path; without it, a failure aborts */
#define GF_ENV_SIM "GRIDFUZZ_SIM"       /* for the AFL++ mutator, which serves all simulations */
#define GF_ENV_LIMITS "GRIDFUZZ_LIMITS" /* as in gf_domain_init */
#define GF_ENV_SETUP "GRIDFUZZ_SETUP"   /* JSON, when the subject is a user's program */
#define GF_ENV_BLIND "GRIDFUZZ_BLIND"   /* no situations and no mutator: a baseline to measure */

#endif
