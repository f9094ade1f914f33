/* The entry point for both engines: any bytes are a case, and every subject must agree with the
 * reference on it. Alone, a failure aborts, as engines expect. In a campaign the supervisor is
 * told, and the engine carries on. */
#include "targets/target.h"

#include "compare/audit.h"
#include "compare/drawing.h"
#include "input/codec.h"
#include "targets/publish.h"

#include <signal.h>

/* Buffers that are reused from case to case. No result depends on an earlier one. */
static struct {
    gf_test test;
    gf_novelty novelty;
    gf_tally known; /* outside a campaign */
    gf_verdict verdict;
    gf_case input;
    gf_text text;
    gf_publisher publisher;
    bool blind, compares;
} target;

/* The engines are built without MSan, which would take what they pass to libc for uninitialized. */
#if __has_feature(memory_sanitizer)
#include <sanitizer/msan_interface.h>
#define enter_engine __msan_scoped_disable_interceptor_checks
#define leave_engine __msan_scoped_enable_interceptor_checks
#else
#define enter_engine()
#define leave_engine()
#endif

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    gf_error error;
    if (!gf_target_open(&target.test, &error) ||
        !gf_observer_init(&target.novelty.observer, target.test.domain, &error) ||
        !gf_publisher_open(&target.publisher, target.test.domain, &error))
        gf_target_give_up(error.message);
    gf_worker_shared *shared = target.publisher.shared;
    target.novelty.known = shared ? &shared->known : &target.known;
    target.blind = getenv(GF_ENV_BLIND) != NULL;
    target.compares = getenv(GF_ENV_COMPARES) != NULL;
    signal(SIGPIPE, SIG_IGN);
    enter_engine();
    return 0;
}

const gf_domain *gf_target_domain(void) {
    return target.blind ? NULL : target.test.domain;
}

gf_worker_shared *gf_target_shared(void) {
    return target.publisher.shared;
}

static _Noreturn void explain_and_abort(const gf_verdict *verdict) {
    gf_trace trace = {0};
    gf_make_trace(&trace, &target.test, verdict);
    gf_encode(&target.text, target.test.domain, &verdict->failing_case);
    if (trace.first_wrong)
        gf_draw_frame(&target.text, &trace.frames[trace.first_wrong],
                      (gf_headings){"reference", verdict->subject->name, "wrong"}, false);
    fprintf(stderr, "gridfuzz: %s in %s: %s\n%s", gf_kind_name(verdict->failure.kind),
            verdict->subject->name, verdict->failure.summary, target.text.data);
    abort();
}

static void give_feedback(void) {
    static gf_feedback feedback;
    if (target.blind)
        return;
    gf_collect_feedback(&feedback, &target.novelty.observer, &target.test,
                        &target.verdict.expected);
    gf_feed_case(&feedback);
}

static void try_case(const uint8_t *data, size_t size) {
    gf_worker_shared *shared = target.publisher.shared;
    gf_verdict *verdict = &target.verdict;
    if (shared)
        gf_publish_case_in_hand(&target.publisher, data, size);
    gf_decode(&target.input, target.test.domain, (const char *)data, size);
    bool passed = gf_run_test(verdict, &target.test, &target.input);
    if (verdict->refused) { /* it counts for nothing, and leads the engine nowhere */
        gf_feed_no_case();
        if (shared)
            shared->busy = false;
        return;
    }
    gf_audit_depth depth = gf_audit_due(&target.novelty, verdict, &target.input);
    give_feedback();
    if (target.compares && target.test.subject_count > 0)
        gf_feed_comparisons(target.test.subjects->comparisons, data, size);
    if (shared) {
        passed = passed && gf_audit(verdict, &target.test, &target.input, depth);
        gf_tally_add(&shared->tally, &target.novelty.observer);
        gf_extent_add(&shared->largest, gf_extent_of(&target.input));
        gf_count_answer(&shared->answers, &verdict->expected);
        shared->cases += verdict->failure.kind != GF_BROKEN;
        if (!passed)
            gf_publish_failure(&target.publisher, verdict, &target.test);
        shared->busy = false;
    }
    if (verdict->failure.kind == GF_BROKEN)
        gf_target_give_up(verdict->failure.summary);
    if (!shared && !passed)
        explain_and_abort(verdict);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    leave_engine();
    try_case(data, size);
    enter_engine();
    return 0;
}
