#include "testing/check.h"

#include "compare/confirm.h"
#include "host/scratch.h"
#include "input/codec.h"
#include "input/generate.h"
#include "testing/reproduce.h"
#include "testing/triage.h"

#include <stdatomic.h>
#include <sys/mman.h>

enum { DEFAULT_CASES = 10000, DEFAULT_SECONDS = 20, SHRINK_SECONDS = 60, LONGEST_CASE = 1 << 20 };

void gf_set_check_limits(gf_check_plan *plan, int64_t cases, double seconds, size_t setup_count) {
    plan->shrink_seconds = seconds > 0 ? seconds : SHRINK_SECONDS;
    if (cases == 0 && seconds == 0) {
        cases = DEFAULT_CASES;
        seconds = DEFAULT_SECONDS;
    }
    plan->cases = cases > 0 ? cases : INT64_MAX / 2;
    plan->seconds = (seconds > 0 ? seconds : GF_FOREVER) / (double)setup_count;
}

typedef struct {
    _Atomic int64_t *next, *stop; /* the next case to take, and the first not to */
    const gf_check_plan *plan;
    gf_process process;

    _Atomic int64_t done;
    gf_tally tally;
    int64_t failed_at; /* or -1 */
    gf_failure failure;
    gf_name subject;
    struct {
        size_t size;
        char text[LONGEST_CASE];
    } failing_case;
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
    j->failing_case.size = text.size <= LONGEST_CASE ? text.size : 0;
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
    gf_subject_set *set = gf_zalloc(sizeof *set);
    bool ok = gf_subject_set_open(set, j->plan->setup, &j->error) &&
              gf_observer_init(&observer, &set->domain, &j->error);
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
    gf_subject_set_free(set);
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

/* Explains the stored case, as `repro` would. */
static bool explain_finding(gf_check_result *result, gf_subject_set *set, gf_error *error) {
    GF_AUTO(gf_case_file) file = {.of_finding = true};
    GF_AUTO(gf_verdict) verdict = {0};
    if (gf_finding_read(&file.finding, result->finding.folder.s, error) != GF_READ ||
        !gf_case_file_read(&file, gf_finding_case(&file.finding).s, set->setup, error) ||
        !gf_examine_file(&verdict, set, &file, error))
        return false;
    if (!gf_passed(&verdict))
        gf_explain(&result->explanation, set, &verdict);
    return true;
}

static bool make_finding(gf_check_result *result, gf_subject_set *set, const gf_check_plan *plan,
                         const job *first, gf_error *error) {
    GF_AUTO(gf_text) input = {0};
    gf_text_add(&input, first->failing_case.text, first->failing_case.size);
    if (input.size == 0) {
        GF_AUTO(gf_case) c = {0};
        gf_generate(&c, &set->domain, plan->seed, (uint64_t)first->failed_at);
        gf_encode(&input, &set->domain, &c);
    }
    gf_seen_failure seen = {.input = input,
                            .failure = first->failure,
                            .subject = first->subject,
                            .origin = {.engine = {"check"}, .seed = plan->seed}};
    result->cases = first->failed_at + 1;
    plan->progress(plan->setup->sim->name, result->cases, "shrinking a failure");
    gf_triage_result outcome;
    if (!gf_triage(&outcome, set, &seen, plan->dir, plan->shrink_seconds, error))
        return false;
    /* The job confirmed it in plain runs, so if it passes now it is flaky. */
    gf_call_flaky(&seen.failure);
    if (!*outcome.id.s && !gf_triage(&outcome, set, &seen, plan->dir, plan->shrink_seconds, error))
        return false;
    result->failed = true;
    gf_path folder = gf_finding_path(plan->dir, outcome.id.s);
    return gf_finding_read(&result->finding, folder.s, error) == GF_READ &&
           (!plan->explains || explain_finding(result, set, error));
}

static bool gather(gf_check_result *result, gf_subject_set *set, const gf_check_plan *plan,
                   const shared *s, gf_error *error) {
    gf_observer observer;
    gf_tally tally = {0};
    const job *first = NULL;
    for (const job *j = s->jobs; j < s->jobs + plan->jobs; j++) {
        gf_tally_merge(&tally, &j->tally);
        if (j->failed_at >= 0 && (!first || j->failed_at < first->failed_at))
            first = j;
    }
    if (!gf_observer_init(&observer, &set->domain, error))
        return false;
    result->sim = plan->setup->sim_name;
    result->cases = cases_done(s, plan->jobs);
    result->situations = gf_situation_counts_of(&tally, &observer, NULL);
    gf_list_add_all(&result->ran, &set->ran);
    gf_list_add_all(&result->not_run, &set->not_run);
    return !first || make_finding(result, set, plan, first, error);
}

bool gf_check(gf_check_result *result, const gf_check_plan *plan, gf_error *error) {
    double began = gf_now();
    GF_AUTO(gf_subject_set) set = {0};
    gf_path scratch; /* made here, so that the jobs share one that outlives them */
    if (!gf_subject_set_open(&set, plan->setup, error) ||
        !gf_scratch_folder(&scratch, "check", error))
        return false;
    size_t size = sizeof(shared) + (size_t)plan->jobs * sizeof(job);
    shared *s = gf_shared_memory(0, size);
    s->stop = plan->cases;
    bool ok = run_jobs(s, plan, error) && gather(result, &set, plan, s, error);
    munmap(s, size);
    result->seconds = gf_now() - began;
    return ok;
}

gf_totals gf_check_totals(const gf_check_results *results) {
    gf_totals totals = {0};
    for (size_t i = 0; i < results->count; i++) {
        totals.cases += results->items[i].cases;
        totals.findings += results->items[i].failed;
    }
    return totals;
}

void gf_check_results_free(gf_check_results *results) {
    for (size_t i = 0; i < results->count; i++) {
        gf_check_result *result = &results->items[i];
        gf_list_free(&result->ran);
        gf_list_free(&result->not_run);
        gf_situation_counts_free(&result->situations);
        gf_finding_free(&result->finding);
        gf_explanation_free(&result->explanation);
    }
    free(results->items);
    *results = (gf_check_results){0};
}
