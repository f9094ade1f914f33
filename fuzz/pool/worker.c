#include "pool/worker.h"

#include "compare/confirm.h"
#include "compare/remarks.h"
#include "input/codec.h"
#include "input/generate.h"
#include "loop/runner.h"
#include "pool/blame.h"
#include "pool/kept_cases.h"

#include <stdlib.h>
#include <unistd.h>

enum { BUCKETS = 1024 };

typedef struct {
    gf_worker_start start;
    gf_worker_block *block;
    gf_error *error;
    gf_executor_set set;
    gf_test test;
    bool has_host;
    gf_loop_host host;
    gf_runner runner; /* without a host */
    gf_verdict verdict;
    struct bucket {
        uint64_t hash, count;
    } buckets[BUCKETS];
    bool is_done;
} worker;

static uint64_t bucket_of(const worker *w) {
    const gf_verdict *verdict = &w->verdict;
    const gf_simulation *sim = w->set.domain.sim;
    bool by_phase =
        sim->phase && !verdict->subject->is_opaque && verdict->failure.kind == GF_MISMATCH;
    GF_AUTO(gf_text)
    name = gf_textf("%d %d %s %llx %s", verdict->failure.kind, verdict->subject->id,
                    verdict->failure.site, (unsigned long long)verdict->failure.stack,
                    by_phase ? sim->phase(&verdict->failing_case) : "");
    return gf_hash(name.data, name.size);
}

/* A bucket that takes another's place starts from zero, so none is mistaken for a known one. */
static struct bucket *find_bucket(worker *w) {
    uint64_t hash = bucket_of(w);
    struct bucket *bucket = &w->buckets[hash % BUCKETS];
    if (bucket->hash != hash)
        *bucket = (struct bucket){hash, 0};
    return bucket;
}

static void report(const worker *w, gf_failure_report message) {
    GF_AUTO(gf_text) text = {0};
    message.failure = w->verdict.failure;
    if (!gf_passed(&w->verdict))
        gf_encode(&text, &w->set.domain, &w->verdict.failing_case);
    message.size = text.size;
    if (!gf_write_all(w->start.reports, &message, sizeof message) ||
        !gf_write_all(w->start.reports, text.data, text.size))
        _exit(GF_EXIT_TROUBLE); /* nobody is listening */
}

/* Confirming may take long, and a kill meanwhile must not lose the failure. */
static void report_and_await_saving(const worker *w, gf_failure_report message) {
    w->block->is_report_taken = false;
    report(w, message);
    while (!w->block->is_report_taken)
        gf_sleep(1e-4);
}

static bool open_runner(worker *w) {
    w->has_host = w->block->keeps_history = false;
    gf_server_stop(&w->host.host.server);
    return gf_runner_open(&w->runner, &w->test, w->start.memory, w->start.job.target->search);
}

/* The loop goes on here, where each side has a process of its own. */
static bool stop_sharing(worker *w) {
    gf_remark(
        w->test.remarks,
        "the two sides disturb each other in one process, so each ran in its own, which is slower");
    w->verdict.failure.kind = GF_PASS;
    return open_runner(w);
}

/* A deadlock, say, that needs earlier cases does not repeat alone, and is no accident for that. */
static void doubt_the_excuse(worker *w, const gf_failure *seen, gf_executor *suspect) {
    if (!gf_passed(&w->verdict) || w->verdict.ignored || !gf_may_be_excused(seen) ||
        w->block->has_grown)
        return;
    w->verdict.subject = suspect;
    gf_blame_by_history(&w->verdict, &w->host);
}

/* A search that goes on leaves a failure that repeats to triage. */
static bool settle(gf_failure_report *outcome, worker *w, bool was_shared) {
    gf_verdict *verdict = &w->verdict;
    gf_failure seen = verdict->failure;
    gf_executor *suspect = verdict->subject;
    bool is_in_setup = w->block->counts.phase == GF_STARTING;
    outcome->confirmed =
        !was_shared || w->start.job.stops_at_failure || !gf_repeats_alone(verdict, &w->test);
    if (outcome->confirmed && !gf_confirm(verdict, &w->test, w->error))
        return false;
    gf_blame blame = was_shared && verdict->never_repeated && verdict->failure.kind == GF_FLAKY
                         ? gf_find_blame(verdict, &seen, &w->host)
                         : GF_BLAMED;
    if (blame == GF_SHARING_BLAMED)
        return stop_sharing(w);
    if (was_shared)
        doubt_the_excuse(w, &seen, suspect);
    gf_pass_if_ignored(verdict, &w->test);
    outcome->subject =
        blame == GF_NOBODY_BLAMED || gf_passed(verdict) ? GF_UNKNOWN_ID : verdict->subject->id;
    /* A set-up that fails would do so in every new host. */
    return !was_shared || !is_in_setup || gf_passed(verdict) || open_runner(w);
}

/* In a search that goes on, only the 1st, 2nd, 4th, 8th... failure of a bucket is looked at, so
 * that none drowns the others. One that is excused does not count. */
static bool judge(worker *w, int64_t number, bool was_shared) {
    const gf_job *job = &w->start.job;
    if (w->verdict.failure.kind == GF_BROKEN)
        return gf_fail(w->error, "%s", w->verdict.failure.summary);
    struct bucket *bucket = find_bucket(w);
    if ((bucket->count & (bucket->count + 1)) != 0) {
        bucket->count++;
        return true;
    }
    gf_failure_report message = {GF_FAILURE_SEEN, .subject = w->verdict.subject->id,
                                 .bucket = bucket->hash, .number = number};
    report_and_await_saving(w, message);
    bool ok = settle(&message, w, was_shared);
    if (!ok)
        w->verdict.failure.kind = GF_PASS; /* it was the configuration that failed */
    bucket->count += !gf_passed(&w->verdict);
    w->is_done = job->stops_at_failure && !gf_passed(&w->verdict);
    if (w->is_done) {
        gf_stop_search_at(job->target->search, number + 1);
        job->target->search->has_failed = true;
    }
    message.kind = GF_FAILURE_SETTLED;
    report(w, message);
    return ok;
}

/* A set-up fails before there is a case, and any legal one shows that. */
static void take_failing_case(worker *w) {
    gf_case *c = &w->verdict.failing_case;
    const gf_domain *domain = &w->set.domain;
    if (w->block->counts.phase != GF_STARTING) {
        gf_get_current_input(c, gf_current_input_of(w->block), domain);
        gf_fit(c, domain);
        return;
    }
    gf_generate(c, domain, 0, 0, GF_LONG_RUN);
    for (int i = 1; i < GF_FULL_SCALE && (!gf_make_legal(c, domain, &(gf_rng){0}) ||
                                          gf_executor_set_refuses(&w->set, c, GF_UNHEEDED));
         i++)
        gf_generate(c, domain, 0, i, GF_LONG_RUN);
}

static void take_hosts_failure(worker *w) {
    gf_verdict *verdict = &w->verdict;
    gf_executor *subject = gf_executor_at(&w->set, w->start.job.build, w->block->failed_in);
    gf_result_clear(&verdict->expected);
    gf_result_clear(&verdict->actual);
    verdict->never_repeated = verdict->ignored = false;
    verdict->subject = subject                     ? subject
                       : w->test.subject_count > 0 ? w->test.subjects
                                                   : w->test.reference;
    verdict->failure = w->block->failure;
    verdict->failure.site[sizeof verdict->failure.site - 1] = '\0'; /* it may have corrupted them */
    verdict->failure.summary[sizeof verdict->failure.summary - 1] = '\0';
    if (verdict->failure.kind == GF_BROKEN && w->block->has_died)
        gf_set_failure(&verdict->failure, GF_BROKEN, "", "%s %s", verdict->subject->name,
                       verdict->failure.summary);
    else
        take_failing_case(w);
}

/* A death ends its case, so one that is ignored could hide a wrong step before it, or another
 * build's. Returns true if there is none. */
static bool is_all_ignored(worker *w) {
    GF_AUTO(gf_verdict) whole = {0};
    if (!w->test.ignored)
        return false;
    if (gf_run_test(&whole, &w->test, &w->verdict.failing_case))
        return whole.ignored;
    gf_swap_verdicts(&w->verdict, &whole);
    return false;
}

static bool judge_hosts_failure(worker *w) {
    gf_worker_block *block = w->block;
    gf_phase phase = block->counts.phase;
    bool is_seeded = w->start.job.longest_text == 0 && phase != GF_STARTING;
    take_hosts_failure(w);
    if (block->has_died && block->failed_in == GF_NOBODY && phase != GF_RUNNING &&
        gf_may_be_excused(&block->failure)) {
        gf_excuse_failure(w->test.remarks, GF_EXCUSED_KILL);
        block->place.is_due_again = is_seeded;
        return true;
    }
    if (block->has_died && w->verdict.failure.kind != GF_BROKEN) {
        block->counts.cases += phase == GF_RUNNING || phase == GF_DRAWING || phase == GF_STARTING;
        block->odds.deaths++;
        if (is_seeded)
            gf_learn(gf_learning_of(w->start.job.target->search),
                     &(gf_draw){.number = block->place.number}, NULL, NULL);
    }
    if (phase != GF_STARTING)
        block->counts.phase = GF_BETWEEN_CASES;
    if (w->verdict.failure.kind != GF_BROKEN && is_all_ignored(w))
        return true;
    return judge(w, is_seeded ? block->place.number : w->start.job.target->search->next, true);
}

/* Code that keeps its state from case to case may owe a pass to that, or to the other side. */
static bool passes_alone(worker *w, const gf_case *c, gf_audit_depth depth) {
    const gf_test *test = &w->test;
    gf_test plain = *test;
    if (depth < GF_AUDIT_EVERY_BUILD && test->subject_count > 0)
        plain = gf_narrow(test, &test->subjects[test->subject_count - 1], GF_MISMATCH);
    plain.mode = GF_RUN_PLAIN;
    plain.seeks_leaks = depth == GF_AUDIT_EVERY_BUILD;
    gf_set_current_input(gf_current_input_of(w->block), &w->set.domain, c);
    w->block->audits++;
    bool passes = depth == GF_AUDIT_SLOW || gf_run_test(&w->verdict, &plain, c);
    for (size_t i = 0; passes && depth < GF_AUDIT_EVERY_BUILD && i < test->subject_count; i++) {
        gf_test slow = gf_narrow(test, &test->subjects[i], GF_MISMATCH);
        passes = !slow.subjects->is_slow || gf_run_test(&w->verdict, &slow, c);
    }
    w->block->audits++;
    return passes;
}

static bool keeps_state(const gf_test *test) {
    return test->reference->leaks || (test->subject_count > 0 && test->subjects->leaks);
}

/* A run that has its finding needs no more proof of its passes. */
static bool audit(worker *w) {
    const gf_job *job = &w->start.job;
    gf_case_log *log = gf_audits_of(w->block);
    GF_AUTO(gf_case) c = {0};
    gf_log_note note;
    bool ok = true;
    for (size_t at = 0;
         ok && !w->is_done && gf_next_logged_case(&c, &note, &at, log, &w->set.domain);) {
        if (job->stops_at_failure && note.number >= job->target->search->stop)
            break;
        ok = (!job->keeps_cases || note.tag == GF_AUDIT_SLOW ||
              gf_keep_case(&w->set, &c, w->error)) &&
             (!w->has_host || !keeps_state(&w->test) || job->target->search->has_failed ||
              passes_alone(w, &c, (gf_audit_depth)note.tag) || judge(w, note.number, false));
    }
    gf_clear_log(log);
    return ok;
}

static bool judge_failure(worker *w) {
    if (w->has_host)
        return judge_hosts_failure(w);
    gf_swap_verdicts(&w->verdict, &w->runner.loop.verdict);
    return judge(w, w->runner.loop.draw.number, false);
}

static bool run(worker *w) {
    while (!w->is_done) {
        gf_loop_result result =
            w->has_host ? gf_run_cases_in_host(&w->host) : gf_run_cases(&w->runner);
        bool is_due = result != GF_CASE_FAILS || gf_log_is_full(gf_audits_of(w->block));
        if (result == GF_LOOP_BROKEN || (result == GF_CASE_FAILS && !judge_failure(w)) ||
            (is_due && !audit(w)))
            return false;
        if (result != GF_NO_MORE_CASES)
            continue;
        if (!w->has_host && !w->is_done && w->start.job.keeps_cases)
            gf_time_slowest_plainly(&w->runner.loop.timing, &w->test);
        break;
    }
    return true;
}

static bool open_worker(worker *w) {
    const gf_job *job = &w->start.job;
    if (!gf_executor_set_open(&w->set, job->target->config, w->error))
        return false;
    w->test = w->set.test;
    if (!job->build.host)
        return open_runner(w);
    w->has_host = w->block->keeps_history = true;
    gf_loop_host_init(&w->host, job, &w->set, w->start.file, w->block);
    return true;
}

int gf_work(void *start) {
    worker *w = gf_zalloc(sizeof *w);
    w->start = *(gf_worker_start *)start;
    w->block = gf_block_in(w->start.memory);
    w->error = &w->block->error;
    gf_set_run_deadline(GF_FOREVER); /* the pool cuts a worker off */
    bool ok = open_worker(w) && run(w);
    if (!w->has_host && w->set.channels.current)
        gf_merge_property_counts(&gf_current_input_of(w->block)->properties,
                                 &w->set.channels.current->properties);
    gf_loop_host_free(&w->host);
    gf_runner_free(&w->runner);
    gf_verdict_free(&w->verdict);
    gf_executor_set_free(&w->set);
    free(w);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}
