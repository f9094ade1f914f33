#include "run/program_job.h"

#include "run/coverage.h"

#include <math.h>

typedef struct {
    gf_job *job;
    gf_executor_set *set;
    gf_novelty *novelty;
    gf_case c, slowest;
    gf_verdict verdict;
    double longest; /* that a case has taken twice, as it ships */
} program_job;

static void program_job_free(program_job *p) {
    gf_case_free(&p->c);
    gf_case_free(&p->slowest);
    gf_verdict_free(&p->verdict);
}

/* A run that was only held up must not stand as the one to beat. */
static int64_t milliseconds_taken(program_job *p) {
    const gf_test *test = &p->set->test;
    GF_AUTO(gf_result) again = {0};
    double seconds = p->verdict.actual.seconds;
    if (seconds > p->longest && gf_passed(&p->verdict)) {
        gf_execute(&test->subjects[test->subject_count - 1], &again, &p->c, GF_RUN_WARM);
        seconds = fmin(seconds, again.seconds);
        p->longest = fmax(p->longest, seconds);
    }
    return (int64_t)(1000 * seconds);
}

/* Under a time limit it climbs on time instead of on the answer. */
static void learn(program_job *p) {
    static gf_feedback feedback;
    gf_collect_feedback(&feedback, &p->novelty->observer, &p->set->test, &p->verdict.expected);
    if (p->set->test.time_limit > 0) {
        feedback.has_measure = true;
        feedback.measure = milliseconds_taken(p);
    }
    p->job->is_drawing = true; /* it may wait for another job, which is no subject's time */
    gf_learn(p->job->draws.learning, p->job->in_hand, &p->c, &p->set->domain, &feedback);
    p->job->began = gf_now();
    p->job->is_drawing = false;
}

/* The last build to run is the one that ships. A job's first case also starts the servers. */
static void note_time(program_job *p) {
    gf_job *j = p->job;
    if (j->done > 0)
        j->slowest = fmax(j->slowest, gf_now() - j->began);
    if (j->done > 1 && p->verdict.actual.seconds <= j->slowest_shipped.seconds)
        return;
    j->slowest_shipped = (gf_slowest_case){gf_namef("case %lld", (long long)j->in_hand + 1),
                                           p->verdict.actual.seconds};
    gf_case_copy(&p->slowest, &p->c);
}

/* A warm run leaves out the start of a process, and a short one may just have been held up. */
static void time_slowest_plainly(program_job *p) {
    const gf_test *test = &p->set->test;
    gf_slowest_case *slowest = &p->job->slowest_shipped;
    if (slowest->seconds == 0 || slowest->seconds > 1 || p->job->has_failure)
        return;
    gf_execute(&test->subjects[test->subject_count - 1], &p->verdict.actual, &p->slowest,
               GF_RUN_PLAIN);
    slowest->seconds = p->verdict.actual.ending.kind == GF_PASS ? p->verdict.actual.seconds : 0;
}

static bool test_case(program_job *p) {
    gf_job *j = p->job;
    const gf_test *test = &p->set->test;
    j->is_drawing = true;
    if (!gf_draw(&p->c, &j->draws, test->reference, j->in_hand, &j->error))
        return false;
    j->began = gf_now();
    j->is_drawing = false;
    bool passed = gf_run_test(&p->verdict, test, &p->c);
    /* A program's first run counts no edges, and which case that is depends on the jobs. */
    if (passed && j->done == 0 && gf_learns_from(j->draws.learning, j->in_hand))
        passed = gf_run_test(&p->verdict, test, &p->c);
    note_time(p);
    gf_audit_depth depth = gf_audit_due(p->novelty, &p->verdict, &p->c);
    learn(p);
    if (depth == GF_AUDIT_NOTHING && test->time_limit > 0 &&
        p->verdict.actual.seconds > test->time_limit / 4)
        depth = GF_AUDIT_SHIPPED; /* a new process may take longer */
    passed = passed && gf_audit(&p->verdict, test, &p->c, depth);
    if (!passed && !gf_handle_failure(j, &p->verdict, p->set))
        return false;
    if (j->has_failure)
        return true;
    j->done++;
    gf_count_answer(&j->answers, &p->verdict.expected);
    gf_tally_add(&j->tally, &p->novelty->observer);
    gf_extent_add(&j->largest, gf_extent_of(&p->c));
    return depth == GF_AUDIT_NOTHING || gf_keep_case(p->set, &p->c, &j->error);
}

bool gf_run_program_job(gf_job *job, gf_executor_set *set) {
    static gf_novelty novelty;
    GF_AUTO(program_job) p = {job, set, .novelty = &novelty};
    novelty.known = &job->all->known;
    if (!gf_observer_init(&novelty.observer, &set->domain, &job->error))
        return false;
    while (!job->has_failure && gf_take_case(job, job->all, 1))
        if (!test_case(&p))
            return false;
    time_slowest_plainly(&p);
    return true;
}
