/* Failures that wait for triage. It is told how long each triage took, and reads no clock.
 *
 * A bucket that has no finding yet goes first and always. The others share a small part of a
 * campaign's time, so a fault that fires on every case costs no more than a rare one. */
#ifndef GRIDFUZZ_TRIAGE_QUEUE_H
#define GRIDFUZZ_TRIAGE_QUEUE_H

#include "triage/pending.h"

typedef struct {
    gf_pending_failure seen;
    const gf_config *config; /* NULL if this holds no failure */
    uint64_t bucket;
    int64_t number;    /* of its case */
    int interruptions; /* of its triage */
} gf_queued_failure;

/* It starts as zeros. */
typedef struct {
    gf_queued_failure *waiting;
    size_t count;
    gf_queued_failure current; /* in triage */
    struct gf_known_bucket {
        uint64_t bucket;
        size_t triaged; /* failures of it that came to a finding */
    } * known;
    size_t known_count;
    double
        overspent;   /* seconds that known buckets have taken, beyond those that they have earned */
    bool is_hurried; /* so that they get no more */
} gf_triage_queue;

void gf_triage_queue_free(gf_triage_queue *queue);

/* Whether none of its failures is here, or has come to a finding. */
bool gf_is_new_bucket(const gf_triage_queue *queue, uint64_t bucket);

/* Takes over what `failure` holds. When many wait, the best known bucket loses one. */
void gf_triage_queue_add(gf_triage_queue *queue, gf_queued_failure *failure);

/* For each second of one worker's time. */
void gf_triage_queue_earn(gf_triage_queue *queue, double worker_seconds);

/* Makes the next that is due the current one. Returns false if none is. */
bool gf_triage_queue_take(gf_triage_queue *queue);

/* Each ends the current one's triage. */
typedef enum { GF_NO_FINDING, GF_KNOWN_FINDING, GF_NEW_FINDING } gf_triage_outcome;
void gf_triage_queue_conclude(gf_triage_queue *queue, gf_triage_outcome outcome, double seconds);
void gf_triage_queue_put_back(gf_triage_queue *queue);

#endif
