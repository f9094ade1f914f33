#include "pool/blame.h"

#include "compare/confirm.h"
#include "loop/runner.h"

enum { TRIES_IN_NEW_HOSTS = 4, SECONDS_FOR_A_HISTORY = 20 };

/* Over the history, since making a game legal may have started it more than once. */
enum { PASSES = 2 };

static void renew(gf_executor *executor) {
    if (executor->renew)
        executor->renew(executor);
}

bool gf_repeats_alone(const gf_verdict *verdict, const gf_test *test) {
    GF_AUTO(gf_verdict) again = {0};
    gf_test narrow = gf_narrow(test, verdict->subject, verdict->failure.kind);
    renew(narrow.reference);
    renew(verdict->subject);
    return !gf_run_test(&again, &narrow, &verdict->failing_case) &&
           again.failure.kind == verdict->failure.kind;
}

/* Returns false if it dies on the way. The cases have been asked about already. */
static bool run_history(gf_result *result, gf_executor *side, const gf_loop_host *host) {
    GF_AUTO(gf_case) c = {0};
    gf_executor unasked = *side;
    gf_log_note note;
    double seconds = 0;
    unasked.validator = NULL;
    for (int part = 0; part < 2 * PASSES; part++) {
        const gf_case_log *log = gf_history_of(host->block, part % 2);
        for (size_t at = 0; seconds < SECONDS_FOR_A_HISTORY &&
                            gf_next_logged_case(&c, &note, &at, log, &host->set->domain);) {
            gf_execute(&unasked, result, &c, GF_RUN_WARM);
            if (result->ending.kind != GF_PASS)
                return false;
            seconds += result->seconds;
        }
    }
    return true;
}

static bool fails_after_history(gf_failure *failure, gf_executor *side, const gf_case *c,
                                const gf_loop_host *host) {
    GF_AUTO(gf_result) first = {0};
    GF_AUTO(gf_result) later = {0};
    gf_comparator comparator = host->set->test.comparator;
    comparator.reference_name = "a new process";
    renew(side);
    gf_execute(side, &first, c, GF_RUN_PLAIN);
    if (run_history(&later, side, host))
        gf_execute(side, &later, c, GF_RUN_WARM);
    renew(side);
    return gf_compare(failure, &comparator, &first, &later) != GF_SAME &&
           failure->kind != GF_BROKEN;
}

/* A kill may have come from outside once more, but hardly twice more. */
static bool fails_surely_after_history(gf_failure *failure, gf_executor *side, const gf_case *c,
                                       const gf_loop_host *host) {
    return fails_after_history(failure, side, c, host) &&
           (failure->kind != GF_CRASH || !gf_may_be_excused(failure) ||
            fails_after_history(failure, side, c, host));
}

bool gf_blame_by_history(gf_verdict *verdict, const gf_loop_host *host) {
    const gf_test *test = &host->set->test;
    gf_executor *suspect = verdict->subject;
    gf_executor *sides[] = {test->sanitized_reference, test->reference,
                            suspect->id == GF_REFERENCE_ID ? test->subjects : suspect};
    for (size_t i = 0; i < GF_COUNT(sides); i++) {
        gf_failure failure;
        if (!sides[i] ||
            !fails_surely_after_history(&failure, sides[i], &verdict->failing_case, host))
            continue;
        gf_blame_earlier_cases(&failure);
        verdict->failure = failure;
        verdict->subject = sides[i];
        return true;
    }
    return false;
}

static bool always_fails_when_shared(gf_loop_host *host, const gf_case *c) {
    for (int i = 0; i < TRIES_IN_NEW_HOSTS; i++)
        if (!gf_fails_in_new_host(host, c))
            return false;
    return true;
}

/* Of two answers that differed, the wrong one is that which its side does not give alone. */
static bool has_reference_strayed(const gf_verdict *verdict, const gf_loop_host *host) {
    GF_AUTO(gf_result) alone = {0};
    gf_execute(host->set->test.reference, &alone, &verdict->failing_case, GF_RUN_PLAIN);
    return gf_hash_of_answer(&alone) != host->block->expected_hash;
}

gf_blame gf_find_blame(gf_verdict *verdict, const gf_failure *seen, gf_loop_host *host) {
    if (gf_blame_by_history(verdict, host))
        return GF_BLAMED;
    if (always_fails_when_shared(host, &verdict->failing_case))
        return GF_SHARING_BLAMED;
    verdict->failure = *seen;
    gf_call_flaky(&verdict->failure);
    if (seen->kind == GF_MISMATCH && has_reference_strayed(verdict, host))
        verdict->subject = host->set->test.reference;
    return host->block->failed_in == GF_NOBODY ? GF_NOBODY_BLAMED : GF_BLAMED;
}
