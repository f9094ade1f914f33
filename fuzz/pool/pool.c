#include "pool/pool.h"

#include "compare/remarks.h"
#include "compare/symmetry_check.h"
#include "input/codec.h"
#include "store/config.h"
#include "store/starting_cases.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MILLISECONDS_IN_A_TICK = 40 };

void gf_target_open(gf_target *target, const gf_config *config, const gf_search_plan *plan) {
    target->config = config;
    target->file = gf_memory_file();
    target->size = gf_search_size(plan);
    target->search = gf_begin_search(gf_shared_memory(target->file, target->size), plan);
}

void gf_target_free(gf_target *target) {
    if (target->search)
        munmap(target->search, target->size);
    gf_close(&target->file);
}

void gf_pool_open(gf_pool *pool, const char *dir, size_t workers) {
    *pool = (gf_pool){dir, gf_zalloc(workers * sizeof *pool->workers), .count = workers};
}

/* Its process stays, for the CPU time that it has taken. */
static void close_worker(gf_worker *w) {
    gf_process_stop(&w->process);
    if (w->start.memory)
        munmap(w->start.memory, w->size);
    gf_close(&w->start.file);
    gf_close(&w->reports);
    gf_pending_failure_free(&w->unsettled.seen);
    *w = (gf_worker){.process = w->process};
}

void gf_pool_free(gf_pool *pool) {
    for (size_t i = 0; i < pool->count; i++)
        close_worker(&pool->workers[i]);
    free(pool->workers);
    gf_triage_queue_free(&pool->queue);
    gf_list_free(&pool->overdue);
}

bool gf_start_worker(gf_worker *w, gf_job job, gf_error *error) {
    gf_domain domain;
    int ends[2];
    if (!gf_config_domain(&domain, job.target->config, error))
        return false;
    gf_pipe(ends);
    *w = (gf_worker){{job, gf_memory_file(), .reports = ends[1]},
                     gf_worker_file_size(&domain, job.longest_text),
                     .reports = ends[0]};
    w->start.memory = gf_shared_memory(w->start.file, w->size);
    w->block = gf_open_worker_block(w->start.memory, &domain, job.longest_text, job.build.compares);
    w->block->seed = job.origin.seed;
    w->block->counts.earlier_cases = job.earlier_cases;
    gf_set_error(&w->block->error, "a worker died; is the simulation's generator at fault?");
    bool ok =
        gf_spawn(&w->process, &(gf_launch){.function = gf_work, .argument = &w->start}, error);
    gf_close(&w->start.reports);
    if (!ok)
        close_worker(w);
    return ok;
}

/* A failure is saved before it is settled, unless the run has others like it. */
static bool take_report(gf_pool *pool, gf_worker *w, const gf_failure_report *report,
                        gf_error *error) {
    const gf_job *job = &w->start.job;
    gf_queued_failure *failure = &w->unsettled;
    gf_pending_failure *seen = &failure->seen;
    failure->config = job->target->config;
    failure->bucket = report->bucket + gf_hash_string(gf_config_target(failure->config).s);
    failure->number = report->number;
    *seen = (gf_pending_failure){seen->input,       report->failure, report->subject,
                                 report->confirmed, job->origin,     seen->saved};
    if (report->kind == GF_FAILURE_SEEN)
        return !(job->stops_at_failure || gf_is_new_bucket(&pool->queue, failure->bucket)) ||
               gf_save_pending(seen, failure->config, pool->dir, error);
    if (report->failure.kind != GF_PASS)
        gf_triage_queue_add(&pool->queue, failure);
    gf_drop_saved(seen, pool->dir);
    failure->config = NULL;
    return true;
}

/* One that a worker's death has cut short is of no use. */
static bool take_reports(gf_pool *pool, gf_worker *w, gf_error *error) {
    while (w->reports && gf_wait_readable(w->reports, 0)) {
        GF_AUTO(gf_text) text = {0};
        gf_failure_report report;
        if (!gf_read_exactly(w->reports, &report, sizeof report) ||
            !gf_read_exactly(w->reports, gf_text_extend(&text, report.size), report.size)) {
            gf_close(&w->reports);
            break;
        }
        gf_text_copy(&w->unsettled.seen.input, &text);
        if (!take_report(pool, w, &report, error))
            return false;
        if (report.kind == GF_FAILURE_SEEN)
            w->block->is_report_taken = true;
    }
    return true;
}

static void count_cases(gf_worker *w) {
    int64_t cases = w->block->counts.cases;
    w->start.job.target->cases += cases - w->counted;
    w->counted = cases;
}

/* The first case also starts the servers, so it is no measure for the others. */
static void watch(gf_worker *w) {
    gf_target *target = w->start.job.target;
    gf_phase phase = w->block->counts.phase;
    bool is_a_measure = w->phase == GF_RUNNING && w->counted > 0;
    count_cases(w);
    w->watchdog.longest = 0;
    uint64_t progress = (uint64_t)(w->counted + w->block->audits) << 8 | phase;
    bool is_stalled = gf_watchdog_sees_stall(&w->watchdog, progress);
    if (is_a_measure)
        target->longest_case = fmax(target->longest_case, w->watchdog.longest);
    w->phase = phase;
    if (!w->process.reaper || !(is_stalled || w->is_waited_out))
        return;
    gf_usage usage = gf_usage_of(w->process.reaper);
    gf_stopwatch_read(&w->watchdog.stall, usage, gf_now());
    if (w->is_waited_out)
        gf_stopwatch_read(&w->in_overtime, usage, gf_now());
}

bool gf_pool_wait(gf_pool *pool, gf_error *error) {
    struct pollfd *watched = gf_zalloc(2 * pool->count * sizeof *watched);
    for (size_t i = 0; i < pool->count; i++) {
        const gf_worker *w = &pool->workers[i];
        watched[2 * i] = (struct pollfd){w->process.reaper ? w->process.ended : -1, POLLIN, 0};
        watched[2 * i + 1] = (struct pollfd){w->reports ? w->reports : -1, POLLIN, 0};
    }
    poll(watched, 2 * pool->count, MILLISECONDS_IN_A_TICK);
    free(watched);
    for (gf_worker *w = pool->workers; w < pool->workers + pool->count; w++) {
        if (!gf_is_working(w))
            continue;
        gf_process_wait(&w->process, 0);
        watch(w);
        if (!take_reports(pool, w, error))
            return false;
    }
    return true;
}

bool gf_is_out_of_grace(gf_worker *w, double seconds) {
    w->is_waited_out = true;
    return !w->process.reaper || gf_own_seconds(&w->in_overtime) > seconds;
}

static bool is_auditing(const gf_worker *w) {
    return w->block->audits % 2 == 1;
}

static bool keep_as_hang(gf_pool *pool, const gf_worker *w, const gf_text *text, gf_error *error) {
    const gf_job *job = &w->start.job;
    bool is_in_reference = gf_current_input_of(w->block)->running == GF_THE_REFERENCE;
    gf_pending_failure seen = {*text, .origin = job->origin,
                               .subject = is_in_reference ? GF_REFERENCE_ID : 0};
    gf_set_failure(&seen.failure, GF_HANG, "",
                   "no answer within %.1f s, when --time ran out; other cases took %.2f s at most",
                   gf_own_seconds(&w->watchdog.stall), job->target->longest_case);
    if (!gf_save_pending(&seen, job->target->config, pool->dir, error))
        return false;
    gf_list_add(&pool->overdue, seen.saved.s);
    return true;
}

/* A time-out that the user has set is the only measure of a hang. */
static bool keep_unfinished_case(gf_pool *pool, const gf_worker *w, gf_error *error) {
    const gf_job *job = &w->start.job;
    const gf_target *target = job->target;
    const gf_current_input *current = gf_current_input_of(w->block);
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_text) text = {0};
    gf_domain domain;
    if (!gf_config_domain(&domain, target->config, error))
        return false;
    gf_get_current_input(&c, current, &domain);
    gf_fit(&c, &domain);
    gf_encode(&text, &domain, &c);
    double growth = fmax((double)gf_case_size(&c) / (double)gf_max(1, target->largest.cells),
                         gf_work_of(&c, &domain.layout) / fmax(1, target->largest.work));
    if (!gf_stop_signal && !is_auditing(w) && target->config->resources.seconds == 0 &&
        target->cases >= 2 &&
        gf_looks_like_a_hang(gf_own_seconds(&w->watchdog.stall), target->longest_case, growth))
        return keep_as_hang(pool, w, &text, error);
    gf_name name = job->stops_at_failure && !is_auditing(w) && w->block->place.number >= 0
                       ? gf_namef("case %lld", (long long)w->block->place.number + 1)
                       : gf_namef("a case");
    gf_remark(target->config->remarks.s,
              "%s was still running at the end, and has no verdict; the next run starts with it",
              name.s);
    return gf_keep_unfinished(pool->dir, target->config, &text, error);
}

static bool has_unfinished_case(const gf_worker *w) {
    gf_phase phase = w->block->counts.phase;
    bool is_past_the_end = w->start.job.longest_text == 0 &&
                           w->block->place.number >= w->start.job.target->search->stop;
    if (is_auditing(w)) /* a case that has passed once, so only a stall is news */
        return gf_own_seconds(&w->watchdog.stall) > gf_grace_seconds / 2;
    return !is_past_the_end &&
           (phase == GF_RUNNING ||
            (phase == GF_DRAWING && gf_current_input_of(w->block)->running != GF_NOBODY));
}

static void gather(gf_target *target, gf_worker_block *block) {
    const gf_loop_counts *counts = &block->counts;
    target->rejected += counts->rejected;
    gf_merge_property_counts(&target->properties, &gf_current_input_of(block)->properties);
    for (gf_symmetry how = 0; how < GF_SYMMETRIES; how++) {
        struct gf_property_count *property =
            counts->symmetries[how]
                ? gf_property_named(&target->properties, gf_symmetry_property(how).s)
                : NULL;
        if (property)
            property->by_subject += counts->symmetries[how];
    }
    gf_tally_merge(&target->tally, &counts->tally);
    gf_extent_add(&target->largest, counts->largest);
    gf_merge_spreads(&target->answers, &counts->answers);
    gf_merge_variety(&target->variety, &counts->variety);
    if (counts->slowest.seconds > target->slowest.seconds)
        target->slowest = counts->slowest;
}

bool gf_end_worker(gf_pool *pool, gf_worker *w, gf_error *error) {
    bool is_cut_off = !gf_process_wait(&w->process, 0) || gf_was_killed(w->process.exit);
    gf_process_stop(&w->process);
    count_cases(w);
    gather(w->start.job.target, w->block);
    bool ok = take_reports(pool, w, error);
    if (w->unsettled.config)
        gf_triage_queue_add(&pool->queue, &w->unsettled);
    else if (ok && is_cut_off && has_unfinished_case(w))
        ok = keep_unfinished_case(pool, w, error);
    else if (is_cut_off && w->block->counts.phase == GF_STARTING && !gf_stop_signal)
        gf_remark(w->start.job.target->config->remarks.s, "the time ran out during a set-up");
    w->block->error.message[sizeof w->block->error.message - 1] = '\0';
    ok = ok && (is_cut_off || gf_process_succeeded(&w->process) ||
                gf_fail(error, "%s", w->block->error.message));
    close_worker(w);
    return ok;
}
