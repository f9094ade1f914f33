/* What a supervisor and its workers' fuzz targets tell each other. Both come from one build, so
 * plain structs will do. */
#ifndef GRIDFUZZ_WORKER_SHARED_H
#define GRIDFUZZ_WORKER_SHARED_H

#include "compare/failure.h"
#include "input/situations.h"

#include "input/extent.h"

#include <stdatomic.h>

enum { GF_SHARED_FAILURES = 8, GF_SHARED_FAMILIES = 1024 };

typedef struct {
    gf_failure failure; /* GF_PASS if the case is only to be tried */
    int subject;
    bool confirmed;
    uint64_t family; /* failures of one family probably share a fault */
    size_t size;     /* of its case */
} gf_shared_failure;

/* A worker shares this with its supervisor, so that nothing is lost when it dies. The texts of the
 * cases follow it: the failures', and then the one in hand. Each has room for the longest. */
typedef struct {
    _Atomic uint64_t cases;
    gf_tally tally;
    gf_tally known; /* all that the target has shown in this run */
    gf_extent largest;
    _Atomic bool busy; /* with the case in hand */
    size_t size_in_hand;
    struct {
        uint64_t family, count;
    } families[GF_SHARED_FAMILIES];
    _Atomic uint32_t failures_written, failures_read;
    _Atomic bool confirming; /* the failure after the last written */
    gf_shared_failure failures[GF_SHARED_FAILURES];
} gf_worker_shared;

enum { GF_TEXT_IN_HAND = GF_SHARED_FAILURES };

static inline size_t gf_worker_shared_size(size_t longest_text) {
    return sizeof(gf_worker_shared) + (GF_TEXT_IN_HAND + 1) * longest_text;
}

static inline char *gf_shared_text(gf_worker_shared *shared, size_t longest_text, size_t index) {
    return (char *)(shared + 1) + index * longest_text;
}

#define GF_ENV_SHARED "GRIDFUZZ_SHARED" /* that memory's path; without it, a failure aborts */
#define GF_ENV_SIM "GRIDFUZZ_SIM"       /* for the AFL++ mutator, which serves all simulations */
#define GF_ENV_LIMITS "GRIDFUZZ_LIMITS" /* as in gf_domain_init */
#define GF_ENV_SETUP "GRIDFUZZ_SETUP"   /* JSON, when the subject is a user's program */
#define GF_ENV_BLIND "GRIDFUZZ_BLIND"   /* no situations and no mutator: a baseline to measure */

#endif
