#include "run/check_jobs.h"

#include "compare/remarks.h"
#include "input/codec.h"
#include "input/generate.h"
#include "run/model_job.h"
#include "run/program_job.h"

#include <math.h>

#include <sys/mman.h>

/* Enough for the current input to reach the usual time-out. */
static const double grace_seconds = 2.5;

/* Returns by how much. */
static int64_t lift(_Atomic int64_t *value, int64_t to) {
    int64_t now = *value;
    while (to > now && !atomic_compare_exchange_weak(value, &now, to))
        continue;
    return gf_max(0, to - now);
}

static int work(void *argument) {
    gf_job *j = argument;
    gf_jobs *s = j->all;
    GF_AUTO(gf_executor_set) set = {0};
    if (!gf_executor_set_open(&set, s->plan->config, &j->error))
        return GF_EXIT_TROUBLE;
    if (set.test.properties == GF_ALL_PROPERTIES)
        set.test.properties = GF_SOME_PROPERTIES;
    j->draws =
        (gf_draws){&set.domain, s->plan->seed, s->plan->cases, .learning = gf_learning_of(s)};
    bool ok = gf_tests_models(set.config) ? gf_run_model_job(j, &set) : gf_run_program_job(j, &set);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

static int64_t cases_done(const gf_jobs *s) {
    int64_t done = 0;
    for (int i = 0; i < s->plan->jobs; i++)
        done += s->jobs[i].done;
    return done;
}

/* Sizes grow with a case's number. A subject that is too slow to reach the full size in a quarter
 * of its time skips the rest of the way there. Returns false when no job is to be waited for. */
static bool keep_time(gf_jobs *s, double elapsed) {
    const gf_check_plan *plan = s->plan;
    int64_t planned = plan->cases;
    if (elapsed > plan->seconds / 4 && s->stop == planned)
        atomic_compare_exchange_strong(&s->stop, &planned,
                                       planned + lift(&s->next, gf_ramp(plan->cases)));
    for (gf_job *j = s->jobs; j < s->jobs + plan->jobs; j++) /* the others may be waiting for it */
        if (gf_process_wait(&j->process, 0) && !gf_process_succeeded(&j->process))
            gf_lower_atomic(&s->stop, j->in_hand + 1);
    if (elapsed > plan->seconds && s->next > 0)
        gf_lower_atomic(&s->stop, s->next);
    return !gf_stop_signal && !(plan->is_timed && elapsed > plan->seconds + grace_seconds);
}

static bool leave_without_verdict(const gf_job *j) {
    gf_remark(j->all->plan->config->remarks.s,
              "case %lld was still running at the end, and has no verdict",
              (long long)j->in_hand + 1);
    return true;
}

/* The default time-out of a large case may be longer than the whole run. One that has taken far
 * longer than the others, even allowing for its size, is kept as a hang for the next run to try. */
static bool cut_off(gf_jobs_result *result, const gf_job *j, gf_error *error) {
    const gf_check_plan *plan = j->all->plan;
    if (gf_stop_signal || plan->config->resources.seconds > 0 || j->done < 2 || j->is_drawing)
        return leave_without_verdict(j);
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_executor_set) set = {0};
    if (!gf_executor_set_open(&set, plan->config, error))
        return false;
    gf_draws draws = {.domain = &set.domain,
                      .seed = plan->seed,
                      .count = plan->cases,
                      .learning = gf_learning_of(j->all),
                      .attempt = j->draws.attempt};

    gf_draw_again(&c, &draws, j->in_hand);
    double growth = fmax(1, (double)gf_case_size(&c) / (double)gf_max(1, j->largest.cells));
    double taken = gf_now() - j->began;
    if (taken < 2 + 2 * j->slowest * growth * growth)
        return leave_without_verdict(j);
    GF_AUTO(gf_pending_failure) seen = {.origin = {.engine = {"check"}, .seed = plan->seed}};
    gf_set_failure(&seen.failure, GF_HANG, "",
                   "no answer within %.1f s, when --time ran out; other cases took %.2f s at most",
                   taken, j->slowest);
    gf_play_drawn(&c, &draws, j->in_hand);
    gf_encode(&seen.input, &set.domain, &c);
    if (!gf_save_pending(&seen, plan->config, plan->dir, error))
        return false;
    gf_list_add(&result->overdue, seen.saved.s);
    return true;
}

static bool wait_for_jobs(gf_jobs_result *result, gf_jobs *s, gf_error *error) {
    const gf_check_plan *plan = s->plan;
    double began = gf_now();
    bool ok = true;
    for (gf_job *j = s->jobs; j < s->jobs + plan->jobs; j++) {
        while (!gf_process_wait(&j->process, 0.05) && keep_time(s, gf_now() - began))
            plan->progress(plan->config->sim->name, cases_done(s), "");
        bool cut_short = !gf_process_wait(&j->process, 0) || gf_stop_signal;
        gf_process_stop(&j->process);

        if (ok && cut_short && !j->has_failure && j->in_hand < s->stop)
            ok = cut_off(result, j, error);
        if (ok && !cut_short && !gf_process_succeeded(&j->process)) {
            ok = gf_fail(error, "%s", j->error.message);
            s->stop = 0; /* the others still settle the current input */
        }
    }
    return ok;
}

static bool gather(gf_jobs_result *result, const gf_jobs *s, gf_error *error) {
    result->done = cases_done(s);
    for (const gf_job *j = s->jobs; j < s->jobs + s->plan->jobs; j++) {
        gf_tally_merge(&result->tally, &j->tally);
        gf_extent_add(&result->largest, j->largest);
        gf_merge_spreads(&result->answers, &j->answers);
        if (j->slowest_shipped.seconds > result->slowest.seconds)
            result->slowest = j->slowest_shipped;
        if (!j->has_failure)
            continue;
        gf_pending_failure *seen = GF_APPEND(result->failures, result->failure_count);
        if (seen == result->failures || j->in_hand < result->first_failure) {
            *seen = result->failures[0];
            seen = result->failures;
            result->first_failure = j->in_hand;
        }
        *seen = j->seen;
        gf_path folder = gf_pending_path(s->plan->dir, seen->saved.s);
        if (!gf_read_file(&seen->input, gf_join(folder.s, GF_FINDING_CASE).s, error))
            return false;
    }
    return true;
}

bool gf_run_jobs(gf_jobs_result *result, const gf_check_plan *plan, gf_error *error) {
    size_t learnt_at = sizeof(gf_jobs) + (size_t)plan->jobs * sizeof(gf_job);
    size_t size = learnt_at + gf_learnt_size();
    int file = gf_memory_file();
    gf_jobs *s = gf_shared_memory(file, size);
    s->file = file;
    s->plan = plan;
    /* Under a time limit, the largest cases come first. */
    s->next = plan->config->resources.time_limit > 0 ? gf_ramp(plan->cases) : 0;
    s->stop = s->next + plan->cases;
    s->learnt_at = learnt_at;
    gf_begin_learning(gf_learning_of(s).learnt, plan->cases);
    bool ok = true;
    for (gf_job *j = s->jobs; ok && j < s->jobs + plan->jobs; j++) {
        j->all = s;
        gf_set_error(&j->error, "a job died; is the simulation's generator at fault?");
        ok = gf_spawn(&j->process, &(gf_launch){.function = work, .argument = j}, error);
    }
    gf_error later;
    if (!ok)
        s->stop = 0;
    ok = wait_for_jobs(result, s, ok ? error : &later) && ok && gather(result, s, error);
    munmap(s, size);
    gf_close(&file);
    return ok;
}

void gf_jobs_result_free(gf_jobs_result *result) {
    for (size_t i = 0; i < result->failure_count; i++)
        gf_pending_failure_free(&result->failures[i]);
    free(result->failures);
    gf_list_free(&result->overdue);
}
