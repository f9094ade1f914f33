#include "compare/confirm.h"

#include "compare/remarks.h"
#include "compare/same_failure.h"
#include "compare/signature.h"

enum { FAILURES_TO_STAND = 2, RUNS_TO_EXCUSE = 8, MOST_EXCUSES_OF_A_CASE = 8 };

typedef enum { ALWAYS_FAILS, SOMETIMES_FAILS, NEVER_FAILS, SET_UP_CHANGED } repetition;

/* The verdict becomes that of the last run that failed. A hang is slow, so once will do. */
static repetition repeat_plainly(gf_verdict *verdict, gf_test narrow, int passes_wanted) {
    GF_AUTO(gf_verdict) again = {0};
    narrow.mode = GF_RUN_PLAIN;
    for (int failures = 0, passes = 0; passes < passes_wanted;) {
        bool passed = gf_run_test(&again, &narrow, &verdict->failing_case);
        if (again.expected.set_up_changed || again.actual.set_up_changed)
            return SET_UP_CHANGED;
        passes += passed;
        failures += !passed;
        if (!passed)
            gf_swap_verdicts(verdict, &again);
        if (!passed && verdict->failure.kind == GF_BROKEN)
            return ALWAYS_FAILS;
        if (failures > 0 && passes > 0)
            return SOMETIMES_FAILS;
        if (!passed && (failures == FAILURES_TO_STAND || verdict->failure.kind == GF_HANG))
            return ALWAYS_FAILS;
    }
    return NEVER_FAILS;
}

static bool always_fails_warm(const gf_case *c, gf_test narrow, int runs) {
    GF_AUTO(gf_verdict) again = {0};
    narrow.mode = GF_RUN_WARM;
    for (; runs > 0; runs--)
        if (gf_run_test(&again, &narrow, c) || !(again.expected.was_warm || again.actual.was_warm))
            return false;
    return true;
}

/* A wrong answer may be the warm doing of either side. */
static bool cool_down(const gf_verdict *verdict, const gf_test *test) {
    gf_executor *subject = verdict->subject;
    gf_executor *references[] = {test->reference, test->shipped_reference};
    bool cooled = subject != test->reference && subject->cool_down && subject->cool_down(subject);
    if (cooled || (subject != test->reference && verdict->failure.kind != GF_MISMATCH))
        return cooled;
    for (size_t i = 0; i < GF_COUNT(references); i++)
        cooled |= references[i]->cool_down && references[i]->cool_down(references[i]);
    return cooled;
}

bool gf_was_stuck(double cpu_seconds, const gf_test *test, const gf_case *c) {
    enum { TIMES_AS_LONG = 20, TRIES = 3 };
    const double telling = 0.25;
    GF_AUTO(gf_verdict) again = {0};
    for (int i = 0; cpu_seconds > telling && i < TRIES; i++)
        if (gf_run_test(&again, test, c) &&
            TIMES_AS_LONG * (again.expected.seconds + again.actual.seconds) < cpu_seconds)
            return true;
    return false;
}

/* Of a failure that no plain run has shown again. */
static bool excuse(const gf_verdict *verdict, const gf_test *test, const gf_test *narrow) {
    bool is_hang = gf_is_of_time(verdict->failure.kind);
    if (is_hang && gf_was_stuck(verdict->failure.cpu_seconds, narrow, &verdict->failing_case))
        return false;
    bool was_warm = verdict->expected.was_warm || verdict->actual.was_warm;
    if (was_warm &&
        always_fails_warm(&verdict->failing_case, *narrow, is_hang ? 1 : RUNS_TO_EXCUSE) &&
        cool_down(verdict, test))
        gf_excuse_failure(test->remarks, GF_EXCUSED_WARM_ONLY);
    else if (gf_may_be_excused(&verdict->failure))
        gf_excuse_failure(test->remarks, is_hang ? GF_EXCUSED_TIMEOUT : GF_EXCUSED_KILL);
    else
        return false;
    return true;
}

/* A program that ends well may have done without the file, so a wrong answer stays a finding. */
static void blame_what_is_lacking(gf_verdict *verdict) {
    const gf_text *lacks = &gf_failed_run(verdict)->lacks;
    if (lacks->size == 0 || verdict->failure.kind == GF_BROKEN ||
        verdict->failure.kind == GF_MISMATCH)
        return;
    if (memchr(lacks->data, '\n', lacks->size))
        gf_set_failure(&verdict->failure, GF_BROKEN, "", "%s", lacks->data);
    else
        gf_set_failure(&verdict->failure, GF_BROKEN, "", "%s, and then fails: %s", lacks->data,
                       verdict->failure.summary);
}

/* A model shares its process with the cases before, so those are the likeliest cause. */
static bool blame_a_leak(gf_verdict *verdict, const gf_test *narrow) {
    GF_AUTO(gf_verdict) again = {0};
    gf_test plain = *narrow;
    plain.mode = GF_RUN_PLAIN;
    plain.seeks_leaks = true;
    if (!verdict->subject->leaks || gf_run_test(&again, &plain, &verdict->failing_case))
        return false;
    gf_swap_verdicts(verdict, &again);
    return true;
}

/* A signature may need frames with names, or a shrunk case. So the test learns how a failure that
 * it ignores looks at first, and the next one costs neither. */
static bool turns_out_ignored(gf_verdict *verdict, const gf_test *test) {
    enum { SECONDS_TO_SHRINK = 10 };
    GF_AUTO(gf_verdict) plain = {0};
    gf_test narrow = gf_narrow(test, verdict->subject, verdict->failure.kind);
    narrow.mode = GF_RUN_PLAIN;
    narrow.ignored = NULL;
    if (!test->ignored || verdict->failure.kind == GF_HANG ||
        gf_run_test(&plain, &narrow, &verdict->failing_case))
        return false;
    if (!gf_signature_is_settled(&plain.failure, plain.subject))
        gf_shrink_verdict(&plain, &narrow, gf_budget_of(SECONDS_TO_SHRINK));
    GF_AUTO(gf_text)
    look =
        gf_first_look_of(&verdict->failure, verdict->subject, &verdict->failing_case, test->domain);
    if (!gf_has_rule_for(test->ignored, &plain.failure, plain.subject, &plain.failing_case,
                         test->domain))
        return false;
    GF_AUTO(gf_text)
    signature = gf_signature_of(&plain.failure, plain.subject, &plain.failing_case, test->domain);
    if (!gf_is_ignored_by_case(signature.data, plain.failure.summary))
        gf_list_add(test->ignored, look.data);
    return true;
}

void gf_blame_earlier_cases(gf_failure *failure) {
    gf_set_failure(failure, GF_FLAKY, "",
                   "failed only after other cases in its process, so state may leak from one case "
                   "into the next: %s",
                   failure->summary);
}

/* A reference that reads past an array gives an answer that proves nothing. */
static void clear_the_reference(gf_verdict *verdict, const gf_test *test) {
    GF_AUTO(gf_verdict) alone = {0};
    if (!test->sanitized_reference || verdict->subject->id == GF_REFERENCE_ID)
        return;
    gf_test sanitized = gf_narrow(test, test->sanitized_reference, GF_SANITIZER);
    sanitized.mode = GF_RUN_PLAIN;
    if (!gf_run_test(&alone, &sanitized, &verdict->failing_case) && gf_is_death(alone.failure.kind))
        gf_swap_verdicts(verdict, &alone);
}

/* Returns false if the failure does not count. */
static bool settle(gf_verdict *verdict, const gf_test *test) {
    gf_test narrow = gf_narrow(test, verdict->subject, verdict->failure.kind);
    if (turns_out_ignored(verdict, test))
        return false;
    repetition plain =
        repeat_plainly(verdict, narrow, gf_is_of_time(verdict->failure.kind) ? 1 : RUNS_TO_EXCUSE);
    if (plain == NEVER_FAILS && blame_a_leak(verdict, &narrow) && verdict->failure.kind == GF_LEAK)
        return true;
    if (plain == SET_UP_CHANGED || (plain == NEVER_FAILS && excuse(verdict, test, &narrow)))
        return false;
    bool is_wrong_answer = verdict->failure.kind == GF_MISMATCH;
    verdict->never_repeated = plain == NEVER_FAILS;
    if (plain == ALWAYS_FAILS)
        blame_what_is_lacking(verdict);
    else if (plain == NEVER_FAILS && verdict->subject->leaks)
        gf_blame_earlier_cases(&verdict->failure);
    else
        gf_call_flaky(&verdict->failure);
    if (is_wrong_answer)
        clear_the_reference(verdict, test);
    return true;
}

bool gf_confirm(gf_verdict *verdict, const gf_test *test, gf_error *error) {
    GF_AUTO(gf_case) c = {0};
    for (int excuses = 0; !gf_passed(verdict) && verdict->failure.kind != GF_BROKEN; excuses++) {
        if (excuses == MOST_EXCUSES_OF_A_CASE)
            gf_call_flaky(&verdict->failure);
        if (excuses == MOST_EXCUSES_OF_A_CASE || settle(verdict, test))
            break;
        gf_case_copy(&c, &verdict->failing_case);
        if (gf_run_test(verdict, test, &c))
            gf_audit(verdict, test, &c, GF_AUDIT_SHIPPED);
    }
    gf_pass_if_ignored(verdict, test); /* it may have become a flaky one, or a property's */
    return verdict->failure.kind != GF_BROKEN || gf_fail(error, "%s", verdict->failure.summary);
}

bool gf_examine(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_audit_depth depth,
                gf_error *error) {
    if (gf_run_test(verdict, test, c))
        gf_audit(verdict, test, c, depth);
    return gf_confirm(verdict, test, error);
}
