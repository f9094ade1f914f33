/* The entry point outside a campaign: any bytes are a case, and every subject must agree with the
 * reference on it. A failure aborts, as engines expect. */
#include "targets/target.h"

#include "compare/drawing.h"
#include "compare/trace.h"
#include "input/codec.h"
#include "input/generate.h"
#include "loop/environment.h"
#include "loop/loop.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
    gf_local_set local;
    gf_domain domain;
    gf_loop loop;
    bool is_blind;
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
    gf_loop *loop = &target.loop;
    gf_error error;
    if (!gf_target_open(&loop->test, &target.local, &error))
        gf_target_give_up(error.message);
    target.domain = *loop->test.domain;
    gf_narrow_for_engines(&target.domain);
    loop->test.domain = &target.domain;
    loop->current = target.local.current;
    loop->draw.needs_situations = true;
    loop->draw.drops_illegal_moves = true; /* as `gridfuzz repro` does with a crash file */
    if (!gf_loop_open(loop, &error))
        gf_target_give_up(error.message);
    target.is_blind = getenv(GF_ENV_BLIND) != NULL;
    signal(SIGPIPE, SIG_IGN);
    enter_engine();
    return 0;
}

const gf_domain *gf_target_domain(void) {
    return target.is_blind ? NULL : &target.domain;
}

gf_engine_link *gf_target_link(void) {
    return NULL;
}

static _Noreturn void explain_and_abort(const gf_loop *loop) {
    const gf_verdict *verdict = &loop->verdict;
    gf_trace trace = {0};
    gf_text text = {0};
    if (verdict->failure.kind == GF_BROKEN)
        gf_target_give_up(verdict->failure.summary);
    gf_make_trace(&trace, &loop->test, verdict);
    gf_encode(&text, &target.domain, &verdict->failing_case);
    if (trace.first_wrong)
        gf_draw_frame(&text, &trace.frames[trace.first_wrong],
                      (gf_headings){"reference", verdict->subject->name, "wrong"}, false);
    fprintf(stderr, "gridfuzz: %s in %s: %s\n%s", gf_kind_name(verdict->failure.kind),
            verdict->subject->name, verdict->failure.summary, text.data);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gf_loop *loop = &target.loop;
    gf_error error;
    leave_engine();
    gf_decode(&loop->draw.c, &target.domain, (const char *)data, size);
    gf_clear_feedback(&loop->feedback);
    gf_loop_result result = gf_run_case(loop, NULL, &error);
    if (result == GF_LOOP_BROKEN)
        gf_target_give_up(error.message);
    if (result == GF_CASE_FAILS || (result == GF_CASE_PASSES && loop->verdict.has_kept_memory &&
                                    !gf_look_for_leaks(&loop->verdict, &loop->test, &loop->draw.c)))
        explain_and_abort(loop);
    if (!target.is_blind)
        gf_feed_case(&loop->feedback);
    enter_engine();
    return 0;
}
