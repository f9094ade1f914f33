/* Failures waiting for triage, which runs in a child so that the supervisor stays small and awake.
 *
 * A family that has never been triaged goes first and always. The others share a small part of the
 * campaign's time, so a fault that fires on every case costs no more than a rare one. */
#ifndef GRIDFUZZ_TRIAGE_QUEUE_H
#define GRIDFUZZ_TRIAGE_QUEUE_H

#include "testing/triage.h"

enum { GF_QUEUE_SIZE = 48, GF_QUEUE_FAMILIES = 1021 };

typedef struct {
    gf_seen_failure seen;
    const gf_setup *setup;
} gf_queued_failure;

typedef struct {
    const char *dir;
    gf_queued_failure waiting[GF_QUEUE_SIZE];
    size_t count;
    uint32_t triaged[GF_QUEUE_FAMILIES];
    double budget; /* seconds that families triaged before may still take */

    gf_queued_failure current;
    gf_process process;
    double began, shrink_seconds;
    struct gf_triage_reply *reply; /* what the child reports */
    double cpu_seconds;
} gf_triage_queue;

void gf_triage_queue_open(gf_triage_queue *queue, const char *dir);
void gf_triage_queue_close(gf_triage_queue *queue);

/* Copies the failure. When the queue is full, the best known family loses one. */
void gf_triage_queue_add(gf_triage_queue *queue, const gf_setup *setup,
                         const gf_seen_failure *seen);
/* For each second of one worker's time. */
void gf_triage_queue_earn(gf_triage_queue *queue, double worker_seconds);

/* Ends a triage that is done and starts the next, without waiting. `outcome` is of the one ended.
 */
bool gf_triage_queue_advance(gf_triage_queue *queue, gf_triage_result *outcome, gf_error *error);
bool gf_triage_queue_is_busy(const gf_triage_queue *queue);
/* From now on only new families are triaged, and shrinking gets this long. */
void gf_triage_queue_hurry(gf_triage_queue *queue, double shrink_seconds);

#endif
