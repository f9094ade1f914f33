#include "triage/triage.h"

#include "compare/confirm.h"
#include "compare/remarks.h"
#include "compare/same_failure.h"
#include "explain/hints.h"
#include "input/codec.h"
#include "input/reader.h"
#include "store/migrations.h"
#include "support/escape.h"

/* A campaign sees a known fault without end, and keeps only so many of its cases. */
enum { MOST_CASES_OF_A_CAMPAIGN = 16 };

typedef struct {
    gf_triage_result *result;
    gf_executor_set *set;
    gf_pending_failure *seen;
    const gf_triage_plan *plan;
    gf_executor unknown;
    gf_case original;
    gf_verdict verdict;
    bool is_cut_off;
} triage;

static void triage_free(triage *t) {
    gf_case_free(&t->original);
    gf_verdict_free(&t->verdict);
}

static gf_path folder_of(const triage *t) {
    return gf_finding_path(t->plan->dir, t->result->id.s);
}

/* One that this run cannot try does not count: the run would not answer for it. */
static bool is_open_with(const char *signature, const char *folder, const gf_executor_set *set) {
    GF_AUTO(gf_finding) finding = {0};
    GF_AUTO(gf_case) c = {0};
    return gf_finding_read(&finding, folder, GF_UNHEEDED) == GF_READ && finding.state == GF_OPEN &&
           gf_has_signature(&finding, signature) &&
           gf_relation_to(&finding, set->config) == GF_SAME_CODE &&
           gf_read_case_file(&c, gf_finding_case(&finding).s, &set->domain, GF_UNHEEDED) &&
           gf_contains(&set->domain, &c);
}

/* Sets the id: of the open finding with this signature, or else the one that a new one gets. That
 * one is chosen first, so that two machines that race choose the same. */
static bool look_up(triage *t, gf_error *error) {
    const gf_verdict *v = &t->verdict;
    GF_AUTO(gf_text)
    signature = gf_signature_of(&v->failure, v->subject, &v->failing_case, &t->set->domain);
    GF_AUTO(gf_text) stored = {0};
    GF_AUTO(gf_list) ids = {0};
    int generation = 0;
    do
        t->result->id = gf_finding_id(t->set->config, signature.data, generation++);
    while (gf_exists(folder_of(t).s));
    t->result->is_new = true;
    gf_escape_plain(&stored, signature.data, signature.size);
    bool ok = gf_list_part(&ids, t->plan->dir, GF_FINDINGS, error);
    for (size_t i = 0; i < ids.count && t->result->is_new; i++) {
        if (is_open_with(stored.data, gf_finding_path(t->plan->dir, ids.items[i]).s, t->set)) {
            t->result->id = gf_namef("%s", ids.items[i]);
            t->result->is_new = false;
        }
    }
    return ok;
}

static gf_evidence evidence_of(const triage *t) {
    return (gf_evidence){.config = t->set->config,
                         .domain = &t->set->domain,
                         .verdict = &t->verdict,
                         .original = &t->original,
                         .origin = &t->seen->origin,
                         .fully_shrunk = t->result->fully_shrunk};
}

/* Finds or writes the finding. It counts as new if it is of this very case and not yet shrunk, as
 * when this process wrote it, or an earlier one that was cut short. */
static bool claim(triage *t, gf_error *error) {
    gf_evidence evidence = evidence_of(t);
    evidence.fully_shrunk = false;
    if (!look_up(t, error) ||
        (t->result->is_new && !gf_record_finding(folder_of(t).s, &evidence, error)))
        return false;
    GF_AUTO(gf_finding) finding = {0};
    GF_AUTO(gf_text) text = {0};
    if (gf_finding_read(&finding, folder_of(t).s, error) != GF_READ)
        return false;
    gf_encode(&text, &t->set->domain, &t->original);
    t->result->is_new =
        finding.trace.count == 0 && gf_file_holds(finding.folder.s, GF_FINDING_ORIGINAL, &text);
    return true;
}

static bool add_to_known(triage *t, gf_error *error) {
    GF_AUTO(gf_list) others = {0};
    GF_AUTO(gf_text) text = {0};
    gf_path kept;
    if (!gf_list_other_cases(&others, folder_of(t).s, error))
        return false;
    if (!t->plan->explanation && others.count > MOST_CASES_OF_A_CAMPAIGN)
        return true;
    gf_encode(&text, &t->set->domain, &t->verdict.failing_case);
    if (!gf_finding_add_case(&kept, folder_of(t).s, &text, error))
        return false;
    t->result->file = gf_namef("%s", gf_base_name(kept.s));
    return true;
}

/* Where shrinking cannot change the signature, the finding is written first, and a known one saves
 * the trouble. Otherwise the case waits in DIR/pending. */
static bool record(triage *t, gf_error *error) {
    gf_triage_result *result = t->result;
    bool settled = gf_signature_is_settled(&t->verdict.failure, t->verdict.subject);
    gf_case_copy(&t->original, &t->verdict.failing_case);
    if (settled && !claim(t, error))
        return false;
    if (!settled || result->is_new || t->plan->explanation)
        result->fully_shrunk = gf_shrink_verdict(&t->verdict, &t->set->test, t->plan->budget);
    if (!settled && !claim(t, error))
        return false;
    result->file = gf_namef("%s", result->is_new ? GF_FINDING_CASE : "");
    GF_AUTO(gf_explanation) own = {0};
    gf_explanation *explanation = t->plan->explanation ? t->plan->explanation : &own;
    if (result->is_new || t->plan->explanation) {
        gf_explain(explanation, t->set, &t->verdict);
        gf_find_hints(&explanation->hints, t->set, &t->verdict);
    }
    gf_evidence evidence = evidence_of(t);
    return result->is_new ? gf_complete_finding(folder_of(t).s, &evidence, explanation, error)
                          : add_to_known(t, error);
}

/* A stray read on every case must not hide the wrong answers of another fault. One counts as apart
 * from the death if all other builds give it alike; the verdict then becomes that mismatch. */
static void look_behind_death(gf_verdict *verdict, const gf_test *test, const gf_case *c) {
    GF_AUTO(gf_verdict) first = {0};
    GF_AUTO(gf_verdict) later = {0};
    for (size_t i = 0; i < test->subject_count; i++) {
        if (&test->subjects[i] == verdict->subject)
            continue;
        gf_test one = gf_narrow(test, &test->subjects[i], GF_MISMATCH);
        gf_verdict *mine = first.subject ? &later : &first;
        gf_examine(mine, &one, c, GF_AUDIT_NOTHING, GF_UNHEEDED);
        if (mine->failure.kind != GF_MISMATCH ||
            strcmp(mine->failure.summary, first.failure.summary) != 0 ||
            !gf_same_answer(&test->comparator, &first.actual, &mine->actual))
            return;
    }
    if (first.subject)
        gf_swap_verdicts(verdict, &first);
}

static gf_test test_for(const triage *t) {
    const gf_pending_failure *seen = t->seen;
    gf_test test =
        seen->subject == GF_UNKNOWN_ID ? t->set->test : gf_test_of_subject(t->set, seen->subject);
    if (seen->subject != GF_UNKNOWN_ID && seen->failure.kind != GF_PROPERTY)
        test.properties = GF_NO_PROPERTIES;
    return test;
}

/* The case passes here, warm and plain, but was seen to fail. Returns false if that is excused. */
static bool keep_as_flaky(triage *t, const gf_test *test, const gf_case *c) {
    const gf_pending_failure *seen = t->seen;
    gf_verdict *verdict = &t->verdict;
    bool was_stuck = !seen->confirmed && gf_was_stuck(seen->failure.cpu_seconds, test, c);
    if (!seen->confirmed && !was_stuck && gf_may_be_excused(&seen->failure)) {
        gf_excuse_failure(test->remarks,
                          gf_is_of_time(seen->failure.kind) ? GF_EXCUSED_TIMEOUT : GF_EXCUSED_KILL);
        return false;
    }
    verdict->subject = test->subject_count > 0 && seen->subject != GF_REFERENCE_ID
                           ? test->subjects
                           : test->reference;
    if (seen->subject == GF_UNKNOWN_ID)
        verdict->subject = &t->unknown;
    gf_case_copy(&verdict->failing_case, c);
    gf_result_clear(&verdict->actual);
    verdict->failure = seen->failure;
    if (was_stuck && verdict->subject->leaks)
        gf_blame_earlier_cases(&verdict->failure);
    gf_call_flaky(&verdict->failure);
    return true;
}

/* A case that was only to be tried is saved once it fails. */
static bool save_new_failure(triage *t, gf_error *error) {
    gf_pending_failure *seen = t->seen;
    if (*seen->saved.s || seen->failure.kind != GF_PASS)
        return true;
    GF_AUTO(gf_pending_failure) now = gf_pending_of(&t->verdict, &t->set->domain, seen->origin);
    bool ok = t->verdict.failure.kind == GF_BROKEN ||
              gf_save_pending(&now, t->set->config, t->plan->dir, error);
    seen->saved = now.saved;
    return ok;
}

static bool decide(triage *t, gf_error *error) {
    const gf_pending_failure *seen = t->seen;
    gf_verdict *verdict = &t->verdict;
    GF_AUTO(gf_case) c = {0};
    gf_decode(&c, &t->set->domain, seen->input.data, seen->input.size);
    gf_test test = test_for(t);
    /* A program's first run is a plain one, so it takes a second to show what a warm one does. */
    bool passed = gf_run_test(verdict, &test, &c);
    passed = passed && gf_run_test(verdict, &test, &c) &&
             gf_audit(verdict, &test, &c, GF_AUDIT_EVERY_BUILD);
    if (!passed && !save_new_failure(t, error))
        return false;
    if (!gf_confirm(verdict, &test, error)) {
        t->is_cut_off = gf_has_cut_off_a_run();
        if (t->is_cut_off)
            return true;
        if (!seen->confirmed) /* it was the configuration that failed */
            gf_drop_saved(t->seen, t->plan->dir);
        return false;
    }
    if (seen->failure.kind == GF_MISMATCH && gf_is_death(verdict->failure.kind))
        look_behind_death(verdict, &test, &c);
    if (seen->confirmed && seen->failure.kind == GF_FLAKY && verdict->never_repeated)
        keep_as_flaky(t, &test, &c); /* its worker had more to go by */
    if (!gf_passed(verdict))
        return record(t, error);
    bool excused_here = !passed && !seen->confirmed;
    if (seen->failure.kind == GF_PASS || excused_here || verdict->ignored ||
        !keep_as_flaky(t, &test, &c) || gf_pass_if_ignored(verdict, &test))
        return true;
    return record(t, error);
}

bool gf_triage(gf_triage_result *result, gf_executor_set *set, gf_pending_failure *seen,
               const gf_triage_plan *plan, gf_error *error) {
    *result = (gf_triage_result){0};
    GF_AUTO(triage) t = {result, set, seen, plan, .unknown = gf_unknown_executor()};
    if (!decide(&t, error))
        return false;
    if (!t.is_cut_off)
        gf_drop_saved(seen, plan->dir);
    return true;
}
