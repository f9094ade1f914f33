#include "campaign/triage_child.h"

#include <string.h>
#include <sys/mman.h>

enum { MOST_INTERRUPTIONS = 3 };
static const double usual_shrink_seconds = 60;

struct gf_triage_reply {
    gf_triage_result outcome;
    bool is_cut_off;
    gf_error error;
};

void gf_triage_child_open(gf_triage_child *child, gf_pool *pool) {
    *child = (gf_triage_child){pool, .shrink_seconds = usual_shrink_seconds,
                               .reply = gf_shared_memory(0, sizeof *child->reply)};
}

void gf_triage_child_close(gf_triage_child *child) {
    gf_process_stop(&child->process);
    munmap(child->reply, sizeof *child->reply);
}

static int triage(void *argument) {
    gf_triage_child *child = argument;
    gf_queued_failure *failure = &child->pool->queue.current;
    struct gf_triage_reply *reply = child->reply;
    GF_AUTO(gf_executor_set) set = {0};
    gf_triage_plan plan = {.dir = child->pool->dir, .budget = gf_budget_of(child->shrink_seconds)};
    gf_stop_signal = 0; /* the supervisor has fitted the time to that */
    gf_set_run_deadline(child->pool->queue.is_hurried ? gf_now() : GF_FOREVER);
    bool ok = gf_executor_set_open(&set, failure->config, &reply->error) &&
              gf_triage(&reply->outcome, &set, &failure->seen, &plan, &reply->error);
    reply->is_cut_off = gf_has_cut_off_a_run();
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

/* Once a slow run has held up the end, the rest wait for the next run too. */
static bool leave_the_rest_pending(gf_pool *pool, gf_error *error) {
    while (gf_triage_queue_take(&pool->queue)) {
        gf_queued_failure *failure = &pool->queue.current;
        if (!*failure->seen.saved.s &&
            !gf_save_pending(&failure->seen, failure->config, pool->dir, error))
            return false;
        gf_triage_queue_conclude(&pool->queue, GF_NEW_FINDING, 0);
    }
    return true;
}

static bool conclude(gf_triage_child *child, gf_triage_result *outcome, gf_error *error) {
    gf_triage_queue *queue = &child->pool->queue;
    const struct gf_triage_reply *reply = child->reply;
    child->cpu_seconds += child->process.cpu_seconds;
    /* Schedulers signal every process of a job. The limit is for a triage that is always killed. */
    if (gf_was_killed(child->process.exit) && ++queue->current.interruptions < MOST_INTERRUPTIONS) {
        gf_triage_queue_put_back(queue);
        return true;
    }
    *outcome = reply->outcome;
    if (reply->is_cut_off && !*outcome->id.s)
        gf_triage_queue_put_back(queue);
    else
        gf_triage_queue_conclude(queue,
                                 !*outcome->id.s   ? GF_NO_FINDING
                                 : outcome->is_new ? GF_NEW_FINDING
                                                   : GF_KNOWN_FINDING,
                                 gf_now() - child->began);
    if (!gf_process_succeeded(&child->process))
        return gf_fail(error, "%s",
                       *reply->error.message ? reply->error.message
                                             : "the triage of a failure died");
    return !reply->is_cut_off || leave_the_rest_pending(child->pool, error);
}

bool gf_advance_triage(gf_triage_child *child, gf_triage_result *outcome, gf_error *error) {
    *outcome = (gf_triage_result){0};
    if (!gf_process_wait(&child->process, 0))
        return true;
    if (gf_is_triaging(child) && !conclude(child, outcome, error))
        return false;
    if (!gf_triage_queue_take(&child->pool->queue))
        return true;
    memset(child->reply, 0, sizeof *child->reply);
    child->began = gf_now();
    return gf_spawn(&child->process, &(gf_launch){.function = triage, .argument = child}, error);
}

void gf_hurry_triage(gf_triage_child *child, double shrink_seconds) {
    child->pool->queue.is_hurried = true;
    child->shrink_seconds = shrink_seconds;
    if (gf_process_wait(&child->process, shrink_seconds))
        return;
    gf_process_stop(&child->process);
    gf_triage_queue_put_back(&child->pool->queue);
}
