#include "campaign/triage_queue.h"

#include "compare/remarks.h"

#include <sys/mman.h>

enum { MANY_WAITING = 48, MOST_INTERRUPTIONS = 3 };

static const double first_budget = 10, share_of_time = 0.015, usual_shrink_seconds = 60;
/* At the end, a case that was only to be tried gets this long to fail. */
static const double last_try_seconds = 3;

struct gf_triage_reply {
    gf_triage_result outcome;
    gf_error error;
};

void gf_triage_queue_open(gf_triage_queue *queue, const char *dir) {
    *queue = (gf_triage_queue){.dir = dir,
                               .budget = first_budget,
                               .shrink_seconds = usual_shrink_seconds,
                               .reply = gf_shared_memory(0, sizeof *queue->reply)};
}

void gf_triage_queue_close(gf_triage_queue *queue) {
    gf_process_stop(&queue->process);
    gf_pending_failure_free(&queue->current.seen);
    for (size_t i = 0; i < queue->count; i++)
        gf_pending_failure_free(&queue->waiting[i].seen);
    free(queue->waiting);
    free(queue->known);
    munmap(queue->reply, sizeof *queue->reply);
}

static struct gf_known_bucket *find_known(const gf_triage_queue *queue, uint64_t bucket) {
    for (size_t i = 0; i < queue->known_count; i++)
        if (queue->known[i].bucket == bucket)
            return &queue->known[i];
    return NULL;
}

/* How often its bucket has been triaged, or will have been before its time slice. */
static size_t familiarity(const gf_triage_queue *queue, size_t index) {
    uint64_t bucket = queue->waiting[index].bucket;
    const struct gf_known_bucket *known = find_known(queue, bucket);
    size_t count =
        (known ? known->triaged : 0) + (queue->current.config && queue->current.bucket == bucket);
    for (size_t i = 0; i < index; i++)
        count += queue->waiting[i].bucket == bucket;
    return count;
}

static gf_queued_failure take(gf_triage_queue *queue, size_t index) {
    gf_queued_failure entry = queue->waiting[index];
    queue->count--;
    memmove(&queue->waiting[index], &queue->waiting[index + 1],
            (queue->count - index) * sizeof entry);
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
        if (is_spare && familiarity(queue, i) > most) {
            most = familiarity(queue, i);
            dullest = i;
        }
    }
    if (most > 0) {
        gf_queued_failure dropped = take(queue, dullest);
        gf_pending_failure_free(&dropped.seen);
    }
}

void gf_triage_queue_add(gf_triage_queue *queue, const gf_config *config,
                         const gf_pending_failure *seen, uint64_t bucket) {
    if (queue->count >= MANY_WAITING)
        drop_a_repeat(queue);
    gf_queued_failure *entry = GF_APPEND(queue->waiting, queue->count);
    *entry = (gf_queued_failure){.seen = *seen, .config = config, .bucket = bucket};
    entry->seen.input = (gf_text){0};
    gf_text_copy(&entry->seen.input, &seen->input);
    bool is_sure =
        seen->failure.kind != GF_PASS && (seen->confirmed || !gf_may_be_excused(&seen->failure));
    if (is_sure && familiarity(queue, queue->count - 1) == 0)
        gf_save_pending(&entry->seen, config, queue->dir, &queue->trouble);
}

void gf_triage_queue_earn(gf_triage_queue *queue, double worker_seconds) {
    queue->budget += share_of_time * worker_seconds;
}

static int triage_in_child(void *argument) {
    gf_triage_queue *queue = argument;
    struct gf_triage_reply *reply = queue->reply;
    GF_AUTO(gf_executor_set) set = {0};
    gf_triage_plan plan = {.dir = queue->dir, .shrink_seconds = queue->shrink_seconds};
    gf_stop_signal = 0; /* the supervisor has fitted the time to that */
    bool ok = gf_executor_set_open(&set, queue->current.config, &reply->error) &&
              gf_triage(&reply->outcome, &set, &queue->current.seen, &plan, &reply->error);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

static bool begin(gf_triage_queue *queue, gf_error *error) {
    memset(queue->reply, 0, sizeof *queue->reply);
    queue->began = gf_now();
    gf_launch launch = {.function = triage_in_child, .argument = queue};
    return gf_spawn(&queue->process, &launch, error);
}

static void put_back(gf_triage_queue *queue) {
    *GF_APPEND(queue->waiting, queue->count) = queue->current;
    memset(&queue->current, 0, sizeof queue->current);
}

static void forget_current(gf_triage_queue *queue) {
    gf_pending_failure_free(&queue->current.seen);
    queue->current.config = NULL;
}

static bool conclude(gf_triage_queue *queue, gf_triage_result *outcome, gf_error *error) {
    /* Schedulers signal every process of a job. The limit is for a triage that is always killed. */
    if (gf_was_killed(queue->process.exit) && ++queue->current.interruptions < MOST_INTERRUPTIONS) {
        put_back(queue);
        return true;
    }
    forget_current(queue);
    queue->cpu_seconds += queue->process.cpu_seconds;
    if (!gf_process_succeeded(&queue->process)) {
        const char *message = queue->reply->error.message;
        return gf_fail(error, "%s", *message ? message : "the triage of a failure died");
    }
    *outcome = queue->reply->outcome;
    if (!outcome->is_new)
        queue->budget -= gf_now() - queue->began;
    if (!*outcome->id.s)
        return true;
    struct gf_known_bucket *known = find_known(queue, queue->current.bucket);
    known = known ? known : GF_APPEND(queue->known, queue->known_count);
    *known = (struct gf_known_bucket){queue->current.bucket, known->triaged + 1};
    return true;
}

/* Returns the count if none is due. What was saved is always due. */
static size_t next_due(const gf_triage_queue *queue) {
    size_t best = queue->count;
    for (size_t i = 0; i < queue->count; i++) {
        bool is_due = (queue->budget > 0 && !queue->is_hurried) || familiarity(queue, i) == 0 ||
                      *queue->waiting[i].seen.saved.s;
        if (is_due && (best == queue->count || familiarity(queue, i) < familiarity(queue, best)))
            best = i;
    }
    return best;
}

static void give_up_a_slow_try(gf_triage_queue *queue) {
    if (!queue->is_hurried || !queue->current.config ||
        queue->current.seen.failure.kind != GF_PASS || queue->reply->outcome.failed ||
        gf_now() - queue->began < last_try_seconds)
        return;
    gf_process_stop(&queue->process);
    gf_remark(queue->current.config->remarks.s,
              "a case was still running at the end, and has no verdict");
    for (size_t i = queue->count; i-- > 0;) {
        if (queue->waiting[i].seen.failure.kind == GF_PASS) {
            gf_queued_failure dropped = take(queue, i);
            gf_pending_failure_free(&dropped.seen);
        }
    }
    forget_current(queue);
}

bool gf_triage_queue_advance(gf_triage_queue *queue, gf_triage_result *outcome, gf_error *error) {
    *outcome = (gf_triage_result){0};
    if (*queue->trouble.message)
        return gf_fail(error, "%s", queue->trouble.message);
    if (!gf_process_wait(&queue->process, 0))
        give_up_a_slow_try(queue);
    if (queue->process.reaper)
        return true;
    if (queue->current.config && !conclude(queue, outcome, error))
        return false;
    size_t next = next_due(queue);
    if (next == queue->count)
        return true;
    queue->current = take(queue, next);
    return begin(queue, error);
}

bool gf_triage_queue_is_busy(const gf_triage_queue *queue) {
    return queue->current.config != NULL;
}

void gf_triage_queue_hurry(gf_triage_queue *queue, double shrink_seconds) {
    queue->is_hurried = true;
    queue->shrink_seconds = shrink_seconds;
    if (!queue->reply->outcome.failed || gf_process_wait(&queue->process, shrink_seconds))
        return;
    gf_process_stop(&queue->process);
    put_back(queue);
}
