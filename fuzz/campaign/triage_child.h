/* A campaign's triage runs in a child, so that the supervisor stays small and awake. */
#ifndef GRIDFUZZ_TRIAGE_CHILD_H
#define GRIDFUZZ_TRIAGE_CHILD_H

#include "pool/pool.h"
#include "triage/triage.h"

typedef struct {
    gf_pool *pool;
    gf_process process;
    double began, shrink_seconds;
    struct gf_triage_reply *reply; /* what the child reports */
    double cpu_seconds;
} gf_triage_child;

void gf_triage_child_open(gf_triage_child *child, gf_pool *pool);
void gf_triage_child_close(gf_triage_child *child);

/* Ends a triage that is done and starts the next, without waiting. `outcome` is of the one ended.
 */
bool gf_advance_triage(gf_triage_child *child, gf_triage_result *outcome, gf_error *error);

static inline bool gf_is_triaging(const gf_triage_child *child) {
    return child->pool->queue.current.config != NULL;
}

/* From now on only new buckets are triaged, and shrinking gets this long. A failure with a slow run
 * stays pending. */
void gf_hurry_triage(gf_triage_child *child, double shrink_seconds);

#endif
