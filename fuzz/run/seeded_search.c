#include "run/seeded_search.h"

#include "compare/remarks.h"
#include "input/generate.h"
#include "store/starting_cases.h"

#include <stdlib.h>

/* After a signal, a quick case still gets its verdict. */
static const double grace_after_a_signal = 0.2;

/* Stored cases get up to half of the time. Sizes then grow with a case's number, and a subject that
 * is too slow to reach the full size in a quarter of the time skips the rest of the way there. */
static void keep_time(gf_search *search, const gf_check_plan *plan, double elapsed,
                      double stored_seconds) {
    int64_t planned = search->first + plan->cases;
    if (elapsed > plan->seconds / 2 && gf_skip_search_to(search, search->first) > 0)
        gf_remark(plan->config->remarks.s, GF_CORPUS_CUT_SHORT);
    if (elapsed - stored_seconds > plan->seconds / 4 && !search->is_complete &&
        search->stop == planned && search->next >= search->first)
        atomic_compare_exchange_strong(&search->stop, &planned,
                                       planned + gf_skip_search_to(search, gf_ramp(plan->cases)));
    if (gf_stop_signal ||
        (elapsed > plan->seconds && search->next > search->first - search->stored_count))
        gf_stop_search_at(search, search->next);
}

/* Without --time, a case that has begun gets its verdict, however long that takes. */
static bool is_over(gf_worker *w, const gf_check_plan *plan, double elapsed) {
    if (gf_stop_signal)
        return gf_is_out_of_grace(w, grace_after_a_signal);
    bool is_making_a_case =
        w->phase == GF_DRAWING && gf_current_input_of(w->block)->running == GF_NOBODY;
    if (elapsed > plan->seconds && (plan->is_timed || is_making_a_case))
        return gf_is_out_of_grace(w,
                                  w->phase == GF_STARTING ? GF_GRACE_OF_A_SETUP : gf_grace_seconds);
    return !w->process.reaper;
}

/* The first error stands, and the other workers still settle their cases. */
static bool end_worker(gf_seeded_search *s, gf_worker *w, bool ok, gf_error *error) {
    gf_error later;
    bool was_killed = !w->process.reaper && gf_was_killed(w->process.exit) && !gf_stop_signal;
    bool ended_well = gf_end_worker(&s->pool, w, ok ? error : &later) &&
                      (!was_killed || gf_fail(ok ? error : &later, "a worker was killed"));
    if (!ended_well)
        gf_stop_search_at(s->target.search, INT64_MIN);
    return ok && ended_well;
}

static bool supervise(gf_seeded_search *s, const gf_check_plan *plan, gf_starting_cases *stored,
                      gf_error *error) {
    gf_search *search = s->target.search;
    double began = gf_now();
    double stored_seconds = 0;
    bool ok = true;
    for (bool is_busy = true; is_busy;) {
        if (!gf_pool_wait(&s->pool, error))
            return false;
        double elapsed = gf_now() - began;
        stored_seconds = search->next < search->first ? elapsed : stored_seconds;
        gf_forget_unfinished(stored, gf_stored_cases_taken(search));
        keep_time(search, plan, elapsed, stored_seconds);
        plan->progress(plan->config->sim->name, s->target.cases, "");
        is_busy = false;
        for (gf_worker *w = s->pool.workers; w < s->pool.workers + s->pool.count; w++) {
            if (gf_is_working(w) && is_over(w, plan, elapsed))
                ok = end_worker(s, w, ok, error);
            is_busy |= gf_is_working(w);
        }
    }
    return ok;
}

static int by_number(const void *a, const void *b) {
    int64_t difference =
        ((const gf_queued_failure *)a)->number - ((const gf_queued_failure *)b)->number;
    return (difference > 0) - (difference < 0);
}

/* A complete search has the stored cases among its own. Under a time limit, any other starts with
 * its largest cases. */
static void open_target(gf_seeded_search *s, const gf_check_plan *plan,
                        const gf_starting_cases *stored, const gf_small_cases *small) {
    gf_search_plan search = {plan->seed, 0, small->count, plan->cases, NULL, small};
    if (!small->is_complete) {
        search.first = plan->config->resources.time_limit > 0 ? gf_ramp(plan->cases) : 0;
        search.count = plan->cases;
        search.stored = &stored->texts;
        s->stored = (int64_t)stored->texts.count;
    }
    s->planned = search.count + s->stored;
    gf_target_open(&s->target, plan->config, &search);
}

bool gf_run_seeded_search(gf_seeded_search *s, const gf_check_plan *plan, gf_error *error) {
    const gf_config *config = plan->config;
    GF_AUTO(gf_starting_cases) stored = {0};
    if (!gf_read_starting_cases(&stored, plan->dir, config, error))
        return false;
    gf_check_plan rest = *plan;
    double began = gf_now();
    gf_small_cases *small = gf_plan_small_cases(plan);
    rest.seconds -= gf_now() - began;
    open_target(s, plan, &stored, small);
    gf_pool_open(&s->pool, plan->dir, (size_t)plan->jobs);
    gf_job job = {&s->target,
                  gf_whole_worker_build(config),
                  {.engine = {"check"}, .seed = plan->seed},
                  .stops_at_failure = true,
                  .keeps_cases = true};
    bool ok = true;
    for (size_t i = 0; ok && i < s->pool.count; i++)
        ok = gf_start_worker(&s->pool.workers[i], job, error);
    ok = ok && supervise(s, &rest, &stored, error);
    s->exhaustion = gf_exhaustion_of(small, s->target.search);
    gf_small_cases_free(small);
    if (s->exhaustion.is_complete)
        gf_forget_unfinished(&stored, INT64_MAX);
    if (s->pool.queue.count > 1)
        qsort(s->pool.queue.waiting, s->pool.queue.count, sizeof *s->pool.queue.waiting, by_number);
    return ok;
}

void gf_seeded_search_free(gf_seeded_search *s) {
    gf_pool_free(&s->pool);
    gf_target_free(&s->target);
}
