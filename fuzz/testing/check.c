#include "testing/check.h"

#include "campaign/worker_shared.h"
#include "input/codec.h"
#include "input/generate.h"

#include <sys/mman.h>

typedef struct {
    _Atomic int64_t *next, *stop; /* the next case to take, and the first not to */
    const gf_check_plan *plan;
    gf_process process;

    _Atomic int64_t done;
    gf_tally tally;
    int64_t failed_at; /* or -1 */
    gf_failure failure;
    gf_name subject;
    gf_shared_case failing_case;
    gf_error error;
} job;

typedef struct {
    _Atomic int64_t next, stop;
    job jobs[];
} shared;

static void lower(_Atomic int64_t *stop, int64_t to) {
    for (int64_t now = *stop; to < now && !atomic_compare_exchange_weak(stop, &now, to);)
        continue;
}

static void report_failure(job *j, int64_t index, const gf_subject_set *set,
                           const gf_verdict *verdict) {
    gf_text text = {0};
    gf_encode(&text, &set->domain, &verdict->failing_case);
    j->failed_at = index;
    j->failure = verdict->failure;
    gf_format(j->subject.s, sizeof j->subject.s, "%s", verdict->subject->name);
    j->failing_case.size = text.size <= GF_SHARED_TEXT ? (uint32_t)text.size : 0;
    memcpy(j->failing_case.text, text.data, j->failing_case.size);
    gf_text_free(&text);
    lower(j->stop, index + 1);
}

/* Every case before the first failure is finished, so that failure is the same on every run. */
static int work(void *argument) {
    static gf_observer observer;
    job *j = argument;
    gf_case c = {0};
    gf_verdict verdict = {0};
    gf_subject_set *set = gf_subject_set_open(j->plan->setup, &j->error);
    bool ok = set && gf_observer_init(&observer, &set->domain, &j->error);
    if (ok && set->test.properties == GF_ALL_PROPERTIES)
        set->test.properties = GF_SOME_PROPERTIES;
    for (int64_t index; ok && (index = (*j->next)++) < *j->stop; j->done++) {
        gf_generate(&c, &set->domain, j->plan->seed, (uint64_t)index);
        ok = gf_examine(&verdict, &set->test, &c, &j->error);
        if (ok && verdict.failure.kind != GF_PASS) {
            report_failure(j, index, set, &verdict);
            break;
        }
        gf_observe(&observer, &c, &verdict.expected.outcome);
        gf_tally_add(&j->tally, &observer);
    }
    gf_subject_set_close(set);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

static int64_t cases_done(const shared *s, int jobs) {
    int64_t done = 0;
    for (int i = 0; i < jobs; i++)
        done += s->jobs[i].done;
    return done;
}

static bool run_jobs(shared *s, const gf_check_plan *plan, gf_error *error) {
    bool ok = true;
    for (int i = 0; ok && i < plan->jobs; i++) {
        job *j = &s->jobs[i];
        j->next = &s->next;
        j->stop = &s->stop;
        j->plan = plan;
        j->failed_at = -1;
        gf_set_error(&j->error, "a job died; is the simulation's generator at fault?");
        ok = gf_spawn(&j->process, &(gf_launch){.function = work, .argument = j}, error);
    }
    double deadline = gf_now() + plan->seconds;
    for (int i = 0; i < plan->jobs; i++) {
        job *j = &s->jobs[i];
        while (ok && !gf_process_wait(&j->process, 0.05)) {
            if (gf_now() > deadline && s->next > 0)
                lower(&s->stop, s->next);
            plan->progress(plan->setup->sim->name, cases_done(s, plan->jobs), "");
        }
        gf_process_stop(&j->process);
        ok = ok && (gf_process_succeeded(&j->process) || gf_fail(error, "%s", j->error.message));
    }
    return ok;
}

static bool make_finding(gf_check_result *result, gf_subject_set *set, const gf_check_plan *plan,
                         const job *first, gf_error *error) {
    gf_seen_failure seen = {.failure = first->failure,
                            .subject = first->subject,
                            .origin = {.engine = "check", .seed = plan->seed}};
    gf_text_add(&seen.input, first->failing_case.text, first->failing_case.size);
    if (seen.input.size == 0) {
        gf_case c = {0};
        gf_generate(&c, &set->domain, plan->seed, (uint64_t)first->failed_at);
        gf_encode(&seen.input, &set->domain, &c);
        gf_case_free(&c);
    }
    result->cases = first->failed_at + 1;
    plan->progress(plan->setup->sim->name, result->cases, "shrinking a failure");
    bool ok = gf_triage(&result->outcome, set, &seen, plan->dir, plan->shrink_seconds, error);
    /* The job confirmed it in plain runs, so if it passes now it is flaky, not innocent. */
    if (ok && !*result->outcome.id.s) {
        gf_call_flaky(&seen.failure);
        ok = gf_triage(&result->outcome, set, &seen, plan->dir, plan->shrink_seconds, error);
    }
    gf_text_free(&seen.input);
    return ok;
}

bool gf_check(gf_check_result *result, gf_subject_set *set, const gf_check_plan *plan,
              gf_error *error) {
    gf_path scratch; /* made here, so that the jobs share one that outlives them */
    if (!gf_scratch_folder(&scratch, "check", error))
        return false;
    size_t size = sizeof(shared) + (size_t)plan->jobs * sizeof(job);
    shared *s = gf_shared_memory(0, size);
    s->stop = plan->cases;
    bool ok = run_jobs(s, plan, error);
    memset(result, 0, sizeof *result);
    result->cases = cases_done(s, plan->jobs);
    const job *first = NULL;
    for (const job *j = s->jobs; j < s->jobs + plan->jobs; j++) {
        gf_tally_merge(&result->tally, &j->tally);
        if (j->failed_at >= 0 && (!first || j->failed_at < first->failed_at))
            first = j;
    }
    ok = ok && (!first || make_finding(result, set, plan, first, error));
    munmap(s, size);
    return ok;
}
