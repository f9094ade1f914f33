#include "compare/confirm.h"

enum { CONFIRMING_RUNS = 4 };

void gf_confirm(gf_verdict *verdict, const gf_test *test) {
    gf_kind first = verdict->failure.kind;
    if (first == GF_BROKEN)
        return;
    bool excusable = first == GF_HANG || strcmp(verdict->failure.site, GF_SITE_KILLED) == 0;
    gf_subject *subject = verdict->subject;
    gf_test plain = gf_narrow(test, subject, first);
    plain.mode = GF_RUN_PLAIN;
    GF_AUTO(gf_verdict) again = {0};
    int failures = 0;
    int passes = 0;
    /* A hang is slow to repeat, and a pass is all it takes to excuse one. */
    int enough = first == GF_HANG ? 1 : 2;
    while (failures < enough && passes < (first == GF_HANG ? 1 : CONFIRMING_RUNS)) {
        if (gf_run_test(&again, &plain, &verdict->failing_case)) {
            passes++;
            continue;
        }
        gf_swap_verdicts(verdict, &again);
        failures = verdict->failure.kind == GF_HANG ? enough : failures + 1;
    }
    if (failures == 0 && (excusable || (subject->cool_down && subject->cool_down(subject))))
        verdict->failure.kind = GF_PASS;
    else if (passes > 0 && verdict->failure.kind != GF_BROKEN)
        gf_call_flaky(&verdict->failure);
}

bool gf_examine(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_error *error) {
    if (!gf_run_test(verdict, test, c))
        gf_confirm(verdict, test);
    return verdict->failure.kind != GF_BROKEN || gf_fail(error, "%s", verdict->failure.summary);
}
