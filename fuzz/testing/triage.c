#include "testing/triage.h"

#include "compare/confirm.h"
#include "compare/same_failure.h"
#include "input/codec.h"
#include "testing/recheck.h"

/* Sets the id: of the open finding with this signature, or else the one that a new one gets. */
static bool look_up(gf_triage_result *outcome, gf_subject_set *set, const char *dir,
                    const gf_verdict *verdict, gf_error *error) {
    GF_AUTO(gf_text) signature = gf_signature_of(verdict, &set->domain);
    for (int generation = 0;; generation++) {
        outcome->id = gf_finding_id(set->setup, signature.data, generation);
        gf_path folder = gf_finding_path(dir, outcome->id.s);
        outcome->is_new = !gf_exists(folder.s);
        if (outcome->is_new)
            return true;
        GF_AUTO(gf_finding) known = {0};
        gf_read_status status = gf_finding_read(&known, folder.s, error);
        bool damaged = status == GF_DAMAGED;
        if (damaged || known.fixed)
            continue;
        if (status == GF_TOO_NEW || (!gf_recheck(&known, set, &damaged, error) && !damaged))
            return false;
        if (!damaged && !known.fixed)
            return true;
    }
}

static bool record(gf_triage_result *outcome, gf_subject_set *set, gf_verdict *verdict,
                   const gf_origin *origin, const char *dir, double shrink_seconds,
                   gf_error *error) {
    /* Where shrinking cannot change the signature, a known one saves the trouble. */
    if (gf_signature_is_settled(verdict)) {
        if (!look_up(outcome, set, dir, verdict, error))
            return false;
        if (!outcome->is_new)
            return true;
    }
    GF_AUTO(gf_case) original = {0};
    gf_case_copy(&original, &verdict->failing_case);
    bool fully_shrunk = gf_shrink_verdict(verdict, &set->test, shrink_seconds);
    if (!look_up(outcome, set, dir, verdict, error))
        return false;
    gf_discovery discovery = {set, verdict, &original, origin, fully_shrunk};
    return !outcome->is_new ||
           gf_record_finding(gf_finding_path(dir, outcome->id.s).s, &discovery, error);
}

/* The case passes now, but was seen to fail. */
static void keep_as_flaky(gf_verdict *verdict, gf_subject_set *set, const gf_test *test,
                          const gf_seen_failure *seen, const gf_case *c) {
    bool of_reference = test->subject_count == 0;
    verdict->subject = of_reference ? &set->reference : test->subjects;
    gf_case_copy(&verdict->failing_case, c);
    verdict->failure = seen->failure;
    gf_call_flaky(&verdict->failure);
}

/* A stray read on every case must not hide the wrong answers of another fault. One counts as apart
 * from the death if all other builds give it alike; the verdict then becomes that mismatch. */
static void look_behind_death(gf_verdict *verdict, const gf_test *test, const gf_case *c) {
    gf_verdict first = {0};
    gf_verdict later = {0};
    bool alike = true;
    for (size_t i = 0; alike && i < test->subject_count; i++) {
        if (&test->subjects[i] == verdict->subject)
            continue;
        gf_test one = gf_narrow(test, &test->subjects[i], GF_MISMATCH);
        gf_verdict *mine = first.subject ? &later : &first;
        if (!gf_run_test(mine, &one, c))
            gf_confirm(mine, &one);
        alike = mine->failure.kind == GF_MISMATCH &&
                strcmp(mine->failure.summary, first.failure.summary) == 0 &&
                gf_same_answer(&test->comparator, &first.actual, &mine->actual);
    }
    if (alike && first.subject)
        gf_swap_verdicts(verdict, &first);
    gf_verdict_free(&first);
    gf_verdict_free(&later);
}

bool gf_triage(gf_triage_result *outcome, gf_subject_set *set, const gf_seen_failure *seen,
               const char *dir, double shrink_seconds, gf_error *error) {
    *outcome = (gf_triage_result){0};
    gf_case c = {0};
    gf_verdict verdict = {0};
    gf_decode(&c, &set->domain, seen->input.data, seen->input.size);
    gf_test test = *seen->subject.s ? gf_test_of_subject(set, seen->subject.s) : set->test;
    /* A worker dies of no wrong answer, so one must not stand in for what it did die of. */
    test.deaths_only = !*seen->subject.s;
    if (seen->failure.kind != GF_PROPERTY && !test.deaths_only)
        test.properties = GF_NO_PROPERTIES;
    bool ok = gf_examine(&verdict, &test, &c, error);
    if (ok && seen->failure.kind == GF_MISMATCH && gf_is_death(verdict.failure.kind))
        look_behind_death(&verdict, &test, &c);
    bool was_seen = seen->failure.kind != GF_PASS && seen->failure.kind != GF_HANG;
    /* A worker's word alone is not enough against a program: it may have failed only warm. */
    bool needs_plain_run =
        test.subject_count > 0 && test.subjects->cool_down && seen->failure.kind != GF_FLAKY;
    if (ok && verdict.failure.kind == GF_PASS && was_seen && !needs_plain_run)
        keep_as_flaky(&verdict, set, &test, seen, &c);
    if (ok && verdict.failure.kind != GF_PASS)
        ok = record(outcome, set, &verdict, &seen->origin, dir, shrink_seconds, error);
    gf_case_free(&c);
    gf_verdict_free(&verdict);
    return ok;
}
