/* Failures waiting for triage, which runs in a child so that the supervisor stays small and awake.
 *
 * A bucket that has no finding yet goes first and always, and its first failure is saved at once.
 * The others share a small part of the campaign's time, so a fault that fires on every case costs
 * no more than a rare one. */
#ifndef GRIDFUZZ_TRIAGE_QUEUE_H
#define GRIDFUZZ_TRIAGE_QUEUE_H

#include "triage/triage.h"

typedef struct {
    gf_pending_failure seen;
    const gf_config *config;
    uint64_t bucket;
    int interruptions; /* of its triage */
} gf_queued_failure;

typedef struct {
    const char *dir;
    gf_queued_failure *waiting;
    size_t count;
    struct gf_known_bucket {
        uint64_t bucket;
        size_t triaged; /* failures of it that came to a finding */
    } * known;
    size_t known_count;
    double budget; /* seconds that known buckets may still take */
    bool is_hurried;
    gf_error trouble; /* with saving a failure, for the next gf_triage_queue_advance to tell */

    gf_queued_failure current;
    gf_process process;
    double began, shrink_seconds;
    struct gf_triage_reply *reply; /* what the child reports */
    double cpu_seconds;
} gf_triage_queue;

void gf_triage_queue_open(gf_triage_queue *queue, const char *dir);
void gf_triage_queue_close(gf_triage_queue *queue);

/* Copies the failure. When many wait, the best known bucket loses one. */
void gf_triage_queue_add(gf_triage_queue *queue, const gf_config *config,
                         const gf_pending_failure *seen, uint64_t bucket);
/* For each second of one worker's time. */
void gf_triage_queue_earn(gf_triage_queue *queue, double worker_seconds);

/* Ends a triage that is done and starts the next, without waiting. `outcome` is of the one ended.
 */
bool gf_triage_queue_advance(gf_triage_queue *queue, gf_triage_result *outcome, gf_error *error);
bool gf_triage_queue_is_busy(const gf_triage_queue *queue);
/* From now on only new buckets are triaged, and shrinking gets this long. */
void gf_triage_queue_hurry(gf_triage_queue *queue, double shrink_seconds);

#endif
