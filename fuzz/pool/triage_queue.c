#include "pool/triage_queue.h"

#include <stdlib.h>
#include <string.h>

enum { MANY_WAITING = 48 };
static const double first_budget = 10, share_of_time = 0.015;

void gf_triage_queue_free(gf_triage_queue *queue) {
    gf_pending_failure_free(&queue->current.seen);
    for (size_t i = 0; i < queue->count; i++)
        gf_pending_failure_free(&queue->waiting[i].seen);
    free(queue->waiting);
    free(queue->known);
}

static struct gf_known_bucket *find_known(const gf_triage_queue *queue, uint64_t bucket) {
    for (size_t i = 0; i < queue->known_count; i++)
        if (queue->known[i].bucket == bucket)
            return &queue->known[i];
    return NULL;
}

/* How often a bucket has been triaged, or will have been before this place in the queue. */
static size_t familiarity(const gf_triage_queue *queue, uint64_t bucket, size_t place) {
    const struct gf_known_bucket *known = find_known(queue, bucket);
    size_t count =
        (known ? known->triaged : 0) + (queue->current.config && queue->current.bucket == bucket);
    for (size_t i = 0; i < place; i++)
        count += queue->waiting[i].bucket == bucket;
    return count;
}

static size_t familiarity_at(const gf_triage_queue *queue, size_t place) {
    return familiarity(queue, queue->waiting[place].bucket, place);
}

bool gf_is_new_bucket(const gf_triage_queue *queue, uint64_t bucket) {
    return familiarity(queue, bucket, queue->count) == 0;
}

static gf_queued_failure take(gf_triage_queue *queue, size_t place) {
    gf_queued_failure entry = queue->waiting[place];
    queue->count--;
    memmove(&queue->waiting[place], &queue->waiting[place + 1],
            (queue->count - place) * sizeof entry);
    return entry;
}

/* One that may yet be excused does not stand for the rest of its bucket. */
static void drop_a_repeat(gf_triage_queue *queue) {
    size_t dullest = 0;
    size_t most = 0;
    for (size_t i = 0; i < queue->count; i++) {
        const gf_queued_failure *entry = &queue->waiting[i];
        bool is_spare = !*entry->seen.saved.s && (find_known(queue, entry->bucket) ||
                                                  !gf_may_be_excused(&entry->seen.failure));
        if (is_spare && familiarity_at(queue, i) > most) {
            most = familiarity_at(queue, i);
            dullest = i;
        }
    }
    if (most > 0) {
        gf_queued_failure dropped = take(queue, dullest);
        gf_pending_failure_free(&dropped.seen);
    }
}

void gf_triage_queue_add(gf_triage_queue *queue, gf_queued_failure *failure) {
    if (queue->count >= MANY_WAITING)
        drop_a_repeat(queue);
    *GF_APPEND(queue->waiting, queue->count) = *failure;
    memset(failure, 0, sizeof *failure);
}

void gf_triage_queue_earn(gf_triage_queue *queue, double worker_seconds) {
    queue->overspent -= share_of_time * worker_seconds;
}

/* What was saved is always due. */
bool gf_triage_queue_take(gf_triage_queue *queue) {
    bool has_time = queue->overspent < first_budget && !queue->is_hurried;
    size_t best = queue->count;
    for (size_t i = 0; i < queue->count; i++) {
        bool is_due = has_time || familiarity_at(queue, i) == 0 || *queue->waiting[i].seen.saved.s;
        if (is_due &&
            (best == queue->count || familiarity_at(queue, i) < familiarity_at(queue, best)))
            best = i;
    }
    if (best == queue->count)
        return false;
    queue->current = take(queue, best);
    return true;
}

void gf_triage_queue_conclude(gf_triage_queue *queue, gf_triage_outcome outcome, double seconds) {
    uint64_t bucket = queue->current.bucket;
    gf_pending_failure_free(&queue->current.seen);
    queue->current.config = NULL;
    if (outcome != GF_NEW_FINDING)
        queue->overspent += seconds;
    if (outcome == GF_NO_FINDING)
        return;
    struct gf_known_bucket *known = find_known(queue, bucket);
    known = known ? known : GF_APPEND(queue->known, queue->known_count);
    *known = (struct gf_known_bucket){bucket, known->triaged + 1};
}

void gf_triage_queue_put_back(gf_triage_queue *queue) {
    *GF_APPEND(queue->waiting, queue->count) = queue->current;
    memset(&queue->current, 0, sizeof queue->current);
}
