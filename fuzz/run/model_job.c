#include "run/model_job.h"

#include "host/scratch.h"
#include "run/coverage.h"
#include "store/config.h"

#include <math.h>
#include <unistd.h>

enum { LARGEST_BATCH = 64, CASES_BETWEEN_PAUSES = 1 << 16 };

/* Other jobs may wait for the rest of a batch. */
static bool is_time_to_pause(const gf_job *job, int64_t count) {
    return job->in_hand + 1 >= job->taken_until &&
           (count >= CASES_BETWEEN_PAUSES || job->audit_count + LARGEST_BATCH > GF_MOST_AUDITS_DUE);
}

/* What a model does only once in a process must not count for whichever case comes first. */
static int screen_case(gf_screen *screen, gf_failure *failure, const gf_case *c) {
    static bool has_screened;
    int build = gf_screen_case(screen, failure, c);
    if (has_screened || build != GF_NONE)
        return build;
    has_screened = true;
    gf_screen_forget(screen);
    return gf_screen_case(screen, failure, c);
}

/* Audits wait for a pause, so that they hold up no finding that the screen can make by itself. */
gf_screen_end gf_screen_cases(gf_screen *screen, gf_job *job, gf_jobs *all) {
    static gf_case c;
    job->draws.domain = &screen->domain;
    job->draws.learning = gf_learning_of(all);
    screen->game.current->process = getpid();
    for (int64_t count = 0; !is_time_to_pause(job, count); count++) {
        int64_t done = job->done;
        if (!gf_take_case(job, all, gf_clamp(done / (16 * LARGEST_BATCH), 1, LARGEST_BATCH)))
            return GF_SCREENED_ALL;
        if (!gf_draw(&c, &job->draws, &screen->judge, job->in_hand, &job->error))
            return GF_SCREEN_BROKEN;
        job->screened_build = screen_case(screen, &job->screened, &c);
        bool is_new = gf_screen_count(screen, &c, job->in_hand);
        gf_learn(job->draws.learning, job->in_hand, &c, &screen->domain, &screen->feedback);
        if (job->screened_build != GF_NONE)
            return GF_SCREENED_A_FAILURE;
        atomic_store_explicit(&job->done, done + 1, memory_order_release);
        gf_audit_depth depth = gf_audit_depth_of(done + 1, is_new);
        if (depth == GF_AUDIT_NOTHING)
            continue;
        job->audits_due[job->audit_count].index = job->in_hand;
        job->audits_due[job->audit_count].attempt = job->draws.attempt;
        job->audits_due[job->audit_count++].depth = depth;
    }
    return GF_SCREEN_PAUSED;
}

typedef struct {
    gf_job *job;
    gf_executor_set *set;
    gf_model_probe probe;
    gf_verdict verdict;
    gf_case c;
    gf_cpu_watch cpu;
} model_job;

static void model_job_free(model_job *m) {
    gf_model_probe_free(&m->probe);
    gf_verdict_free(&m->verdict);
    gf_case_free(&m->c);
}

static void take_case_in_hand(gf_case *c, const model_job *m) {
    gf_get_current_input(c, m->probe.channels->current, &m->set->domain);
    gf_fit(c, &m->set->domain);
}

/* Returns the time limit of the current input once it has run out, or 0 once the probe replies. */
static double watch(model_job *m) {
    const double slice = 0.05;
    gf_job *job = m->job;
    int64_t index = job->in_hand;
    double taken = 0;
    while (!gf_wait_readable(m->probe.server.replies, slice)) {
        job->is_drawing = m->probe.channels->current->running == GF_NOBODY;
        if (job->in_hand != index || job->is_drawing) {
            job->slowest = fmax(job->slowest, taken + slice);
            job->began = gf_now();
            index = job->in_hand;
            taken = 0;
            m->cpu = (gf_cpu_watch){0};
            continue;
        }
        taken += slice;
        gf_watch_cpu(&m->cpu, m->probe.channels->current);
        take_case_in_hand(&m->c, m);
        /* It runs in the reference and in each build. */
        double limit = gf_model_time_limit(m->probe.channels, &m->c);
        if (taken > 1.5 * limit)
            return limit;
    }
    return 0;
}

static gf_executor *subject_in_role(const gf_test *test, int role) {
    size_t build = (size_t)(role - GF_FIRST_BUILD);
    bool is_reference = role == GF_THE_REFERENCE || test->subject_count == 0;
    return is_reference ? test->reference
                        : &test->subjects[build < test->subject_count ? build : 0];
}

/* A probe that died or hung has screened a failure too. */
static gf_screen_end screen(model_job *m) {
    gf_verdict *verdict = &m->verdict;
    gf_model_reply reply = {0};
    gf_result_clear(&verdict->expected);
    gf_result_clear(&verdict->actual);
    m->job->began = gf_now();
    m->cpu = (gf_cpu_watch){0};
    bool has_started = gf_send_request(&m->probe, &verdict->actual, (gf_model_request){0}, false);
    double overrun = has_started ? watch(m) : 0;
    bool replied = has_started && gf_await_reply(&reply, &m->probe, &verdict->actual, 0);
    if (replied && reply.result != GF_SCREENED_A_FAILURE)
        return (gf_screen_end)reply.result;
    if (!replied && overrun > 0)
        gf_set_failure(&verdict->actual.ending, GF_HANG, "", "no answer within %.1f s", overrun);
    int role =
        replied ? GF_FIRST_BUILD + m->job->screened_build : m->probe.channels->current->running;
    verdict->subject = subject_in_role(&m->set->test, role);
    verdict->failure = replied ? m->job->screened : verdict->actual.ending;
    verdict->failure.cpu_seconds = m->cpu.seconds;
    verdict->actual.was_warm = true;
    if (verdict->failure.kind == GF_BROKEN)
        gf_set_failure(&verdict->failure, GF_BROKEN, "", "%s %s", verdict->subject->name,
                       verdict->failure.summary);
    if (!has_started && !gf_take_case(m->job, m->job->all, 1))
        return GF_SCREENED_ALL;
    take_case_in_hand(&verdict->failing_case, m);
    if (!has_started) /* any case shows that, so long as it is legal */
        gf_make_legal(&verdict->failing_case, &m->set->domain, NULL);
    return GF_SCREENED_A_FAILURE;
}

/* A death ends the screening of its case, so one that is ignored could hide a wrong step before it,
 * or another build's. */
static bool handle_screened(model_job *m) {
    GF_AUTO(gf_verdict) whole = {0};
    const gf_test *test = &m->set->test;
    gf_learn(gf_learning_of(m->job->all), m->job->in_hand, NULL, NULL, NULL); /* if it has died */
    if (test->ignored && gf_is_death(m->verdict.failure.kind) &&
        !gf_run_test(&whole, test, &m->verdict.failing_case))
        gf_swap_verdicts(&m->verdict, &whole);
    else if (whole.ignored)
        return true;
    return gf_handle_failure(m->job, &m->verdict, m->set);
}

static bool audit(model_job *m) {
    gf_job *job = m->job;
    int64_t in_hand = job->in_hand;
    gf_draws draws = job->draws;
    draws.domain = &m->set->domain;
    draws.learning = gf_learning_of(job->all);
    job->is_drawing = true;
    for (size_t i = 0;
         i < job->audit_count && !job->has_failure && job->audits_due[i].index < job->all->stop;
         i++) {
        draws.attempt = job->audits_due[i].attempt;
        gf_draw_again(&m->c, &draws, job->audits_due[i].index);
        if (!gf_play_drawn(&m->c, &draws, job->audits_due[i].index))
            continue;
        if (!gf_keep_case(m->set, &m->c, &job->error))
            return false;
        if (gf_audit_screened(&m->verdict, &m->set->test, &m->c, job->audits_due[i].depth))
            continue;
        job->in_hand = job->audits_due[i].index;
        if (!gf_handle_failure(job, &m->verdict, m->set))
            return false;
        job->in_hand = job->has_failure ? job->in_hand : in_hand;
    }
    job->audit_count = 0;
    return true;
}

bool gf_run_model_job(gf_job *job, gf_executor_set *set) {
    const gf_config *config = set->config;
    const gf_code *code = config->subject.is_model ? &config->subject : &config->reference;
    GF_AUTO(model_job)
    m = {job, set, .probe = {&set->models.channels, .results_file = job->all->file}};
    GF_AUTO(gf_text) text = gf_built_config_text(config);
    if (!gf_probe_channels_open(m.probe.channels, &job->error))
        return false;
    gf_list_add(&m.probe.command, code->builds->plain.items[GF_WORD_PROBE]);
    gf_list_add(&m.probe.command, "--screen");
    gf_list_addf(&m.probe.command, "%d", (int)(job - job->all->jobs));
    gf_list_add(&m.probe.command, text.data);
    gf_list_addf(&m.probe.environment, GF_ENV_SCRATCH "=%s", m.probe.channels->folder.s);
    for (gf_screen_end end = GF_SCREEN_PAUSED; end != GF_SCREENED_ALL && !job->has_failure;) {
        end = screen(&m);
        if (end == GF_SCREEN_BROKEN)
            return false;
        if (end == GF_SCREENED_A_FAILURE ? !handle_screened(&m) : !audit(&m))
            return false;
        job->done += end == GF_SCREENED_A_FAILURE && !job->has_failure;
    }
    return true;
}
