/* What the program and the processes that it starts tell each other. Both ends come from one build,
 * so plain structs will do. */
#ifndef GRIDFUZZ_WORKER_SHARED_H
#define GRIDFUZZ_WORKER_SHARED_H

#include "compare/verdict.h"
#include "input/situations.h"

#include <stdatomic.h>

/* A probe reads requests on one descriptor and replies on another. The cells follow a request, and
 * an outcome's four texts follow a reply. */
enum { GF_REQUEST_DESCRIPTOR = 3, GF_REPLY_DESCRIPTOR = 4, GF_REFERENCE_INDEX = -1 };

typedef struct {
    int64_t header[GF_MAX_HEADER];
    int64_t implementation;
    int32_t rows, columns;
} gf_request;

typedef struct {
    uint64_t sizes[4];
} gf_reply;

/* A campaign's worker shares a slate with its supervisor, so that nothing is lost when it dies. */
enum { GF_SHARED_FAILURES = 8, GF_SHARED_FAMILIES = 251, GF_SHARED_TEXT = 1 << 20 };

typedef struct {
    uint32_t size;
    char text[GF_SHARED_TEXT];
} gf_shared_case;

typedef struct {
    gf_failure failure;
    char subject[64];
    uint64_t family; /* suspects of one family probably share a fault */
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

#define GF_ENV_SHARED "GRIDFUZZ_SLATE"  /* the slate's path; without it, a failure aborts */
#define GF_ENV_SIM "GRIDFUZZ_SIM"       /* for the AFL++ mutator, which serves all simulations */
#define GF_ENV_LIMITS "GRIDFUZZ_LIMITS" /* as in gf_domain_init */
#define GF_ENV_SETUP "GRIDFUZZ_SETUP"   /* JSON, when the subject is a user's program */
#define GF_ENV_BLIND "GRIDFUZZ_BLIND"   /* no features and no mutator: a baseline to measure */

#endif
