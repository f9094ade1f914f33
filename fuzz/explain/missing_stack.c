#include "explain/missing_stack.h"

#include "executors/stack.h"

#include <math.h>

static void add(gf_verdict *verdict, const gf_text *stack, const char *words, const char *top) {
    gf_text *log = (gf_text *)&gf_failed_run(verdict)->log;
    GF_AUTO(gf_text) own = *log;
    gf_failure before = verdict->failure;
    *log = gf_textf("%s%s", gf_string(stack), gf_string(&own));
    if (top)
        gf_format(verdict->failure.summary, sizeof before.summary, "%s; %s %s", before.summary,
                  words, top);
}

static void stop_the_hang(gf_verdict *verdict, gf_executor brief, const gf_domain *domain) {
    GF_AUTO(gf_result) stopped = {0};
    double full = gf_timeout_of(&brief, domain, &verdict->failing_case, GF_RUN_PLAIN);
    brief.timeout = (gf_time_rates){.base = fmin(full, 0.5 + 3 * brief.slowest)};
    brief.extra_seconds = 0;
    brief.tells_stack = true;
    gf_execute(&brief, &stopped, &verdict->failing_case, GF_RUN_PLAIN);
    gf_span frames = gf_find_frames(&stopped.log);
    if (frames.size == 0) /* a JVM prints them */
        frames = gf_find_frames(&stopped.outcome.answer);
    if (frames.size == 0 || stopped.ending.kind == GF_PASS || stopped.ending.kind == GF_SANITIZER)
        return;
    GF_AUTO(gf_text) stack = gf_textf("It was stopped here:\n%.*s", (int)frames.size, frames.data);
    const char *top = strstr(stopped.ending.summary, "ABRT in ");
    add(verdict, &stack, "it was stopped", top ? top + strlen("ABRT ") : NULL);
}

void gf_add_missing_stack(gf_verdict *verdict, const gf_executor_set *set) {
    gf_test test = gf_test_of_subject(set, verdict->subject->id);
    gf_executor *first = test.subject_count > 0 ? test.subjects : test.reference;
    GF_AUTO(gf_result) sanitized = {0};
    if (!first->stack_signal || gf_stop_signal ||
        gf_find_frames(&gf_failed_run(verdict)->log).size > 0)
        return;
    if (verdict->failure.kind == GF_HANG)
        stop_the_hang(verdict, *first, &set->domain);
    if (verdict->failure.kind != GF_CRASH || first == verdict->subject)
        return;
    gf_execute(first, &sanitized, &verdict->failing_case, GF_RUN_PLAIN);
    if (gf_is_death(sanitized.ending.kind) && gf_find_frames(&sanitized.log).size > 0)
        add(verdict, &sanitized.log, "with sanitizers,", gf_without_step(sanitized.ending.summary));
}
