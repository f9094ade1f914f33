#include "campaign/triage_queue.h"

#include <sys/mman.h>

static const double first_budget = 10, share_of_time = 0.015, usual_shrink_seconds = 60;

struct gf_triage_reply {
    gf_triage_result outcome;
    gf_error error;
};

void gf_triage_queue_open(gf_triage_queue *queue, const char *dir) {
    memset(queue, 0, sizeof *queue);
    queue->dir = dir;
    queue->budget = first_budget;
    queue->shrink_seconds = usual_shrink_seconds;
    queue->reply = gf_shared_memory(0, sizeof *queue->reply);
}

void gf_triage_queue_close(gf_triage_queue *queue) {
    gf_process_stop(&queue->process);
    gf_text_free(&queue->current.seen.input);
    while (queue->count > 0)
        gf_text_free(&queue->waiting[--queue->count].seen.input);
    munmap(queue->reply, sizeof *queue->reply);
}

static uint32_t *times_triaged(gf_triage_queue *queue, const gf_queued_failure *entry) {
    return &queue->triaged[entry->seen.family % GF_QUEUE_FAMILIES];
}

/* How often its family has been triaged, or will have been before its turn. */
static size_t familiarity(gf_triage_queue *queue, size_t index) {
    size_t count = *times_triaged(queue, &queue->waiting[index]);
    for (size_t i = 0; i < index; i++)
        count += queue->waiting[i].seen.family == queue->waiting[index].seen.family;
    return count;
}

static gf_queued_failure take(gf_triage_queue *queue, size_t index) {
    gf_queued_failure entry = queue->waiting[index];
    queue->count--;
    memmove(&queue->waiting[index], &queue->waiting[index + 1],
            (queue->count - index) * sizeof entry);
    return entry;
}

void gf_triage_queue_add(gf_triage_queue *queue, const gf_setup *setup,
                         const gf_seen_failure *seen) {
    if (queue->count == GF_QUEUE_SIZE) {
        size_t dullest = 0;
        for (size_t i = 1; i < queue->count; i++)
            dullest = familiarity(queue, i) >= familiarity(queue, dullest) ? i : dullest;
        gf_queued_failure dropped = take(queue, dullest);
        gf_text_free(&dropped.seen.input);
    }
    gf_queued_failure *entry = &queue->waiting[queue->count++];
    *entry = (gf_queued_failure){*seen, setup};
    entry->seen.input = (gf_text){0};
    gf_text_copy(&entry->seen.input, &seen->input);
}

void gf_triage_queue_earn(gf_triage_queue *queue, double worker_seconds) {
    queue->budget += share_of_time * worker_seconds;
}

static int triage_in_child(void *argument) {
    const gf_triage_queue *queue = argument;
    struct gf_triage_reply *reply = queue->reply;
    GF_AUTO(gf_subject_set) set = {0};
    bool ok = gf_subject_set_open(&set, queue->current.setup, &reply->error) &&
              gf_triage(&reply->outcome, &set, &queue->current.seen, queue->dir,
                        queue->shrink_seconds, &reply->error);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

static bool begin(gf_triage_queue *queue, gf_error *error) {
    memset(queue->reply, 0, sizeof *queue->reply);
    queue->began = gf_now();
    return gf_spawn(&queue->process, &(gf_launch){.function = triage_in_child, .argument = queue},
                    error);
}

static void put_back(gf_triage_queue *queue) {
    gf_triage_queue_add(queue, queue->current.setup, &queue->current.seen);
    gf_text_free(&queue->current.seen.input);
    queue->current.setup = NULL;
}

/* A case that came to nothing leaves its family new if all that was known is that a worker
 * stopped on it: the next of that family may be the real thing. */
static bool conclude(gf_triage_queue *queue, gf_triage_result *outcome, gf_error *error) {
    /* Schedulers signal every process of a job. The limit is for a triage that always gets killed.
     */
    if (gf_was_killed(queue->process.exit) && ++queue->current.seen.interruptions < 3) {
        put_back(queue);
        return true;
    }
    *outcome = queue->reply->outcome;
    queue->cpu_seconds += queue->process.cpu_seconds;
    if (!outcome->is_new)
        queue->budget -= gf_now() - queue->began;
    if (*outcome->id.s || queue->current.seen.failure.kind != GF_PASS)
        ++*times_triaged(queue, &queue->current);
    gf_text_free(&queue->current.seen.input);
    queue->current.setup = NULL;
    if (gf_process_succeeded(&queue->process))
        return true;
    *outcome = (gf_triage_result){0};
    return gf_fail(error, "%s",
                   *queue->reply->error.message ? queue->reply->error.message
                                                : "the triage of a failure died");
}

/* Returns the count if none is due. */
static size_t next_due(gf_triage_queue *queue) {
    size_t best = 0;
    for (size_t i = 1; i < queue->count; i++)
        best = familiarity(queue, i) < familiarity(queue, best) ? i : best;
    bool due = queue->count > 0 && (queue->budget > 0 || familiarity(queue, best) == 0);
    return due ? best : queue->count;
}

bool gf_triage_queue_advance(gf_triage_queue *queue, gf_triage_result *outcome, gf_error *error) {
    *outcome = (gf_triage_result){0};
    if (!gf_process_wait(&queue->process, 0))
        return true;
    if (queue->current.setup && !conclude(queue, outcome, error))
        return false;
    size_t next = next_due(queue);
    if (next == queue->count)
        return true;
    queue->current = take(queue, next);
    return begin(queue, error);
}

bool gf_triage_queue_is_busy(const gf_triage_queue *queue) {
    return queue->current.setup != NULL;
}

void gf_triage_queue_hurry(gf_triage_queue *queue, double shrink_seconds) {
    queue->budget = -1e18;
    queue->shrink_seconds = shrink_seconds;
    if (gf_process_wait(&queue->process, shrink_seconds))
        return;
    gf_process_stop(&queue->process);
    put_back(queue);
}
