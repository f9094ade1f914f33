#include "testing/triage.h"

#include "input/codec.h"
#include "input/reader.h"
#include "input/shrink.h"

enum { SMALL = 12, FLAKY_TRIES = 8 };

static bool unless_broken(const gf_verdict *verdict, gf_error *error) {
    return verdict->failure.kind != GF_BROKEN || gf_fail(error, "%s", verdict->failure.summary);
}

bool gf_examine(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_error *error) {
    if (!gf_run_test(verdict, test, c))
        gf_confirm(verdict, test);
    return unless_broken(verdict, error);
}

void gf_list_differing(gf_list *names, const gf_subject_set *set, const gf_verdict *verdict) {
    gf_verdict other = {0};
    for (size_t i = 0; i < set->ran.count && verdict->subject != &set->reference; i++) {
        gf_test test = gf_test_of_subject(set, set->ran.items[i]);
        test.properties = GF_NO_PROPERTIES;
        test.mode = verdict->failure.kind == GF_HANG ? GF_RUN_SHORT : GF_RUN_WARM;
        if (strcmp(set->ran.items[i], verdict->subject->name) == 0 ||
            !gf_run_test(&other, &test, &verdict->failing_case))
            gf_list_add(names, set->ran.items[i]);
    }
    gf_verdict_free(&other);
}

/* The ways in which a shrunk case has stayed large, or "". */
static gf_path extremes_of(const gf_case *c, const gf_domain *domain) {
    bool tall = c->rows > gf_max(SMALL, domain->rows.min);
    bool wide = c->columns > gf_max(SMALL, domain->columns.min);
    bool late = domain->clock >= 0 &&
                c->header[domain->clock] > gf_max(SMALL, domain->limits[domain->clock].min);
    return gf_pathf("%s%s%s", tall ? " tall" : "", wide ? " wide" : "", late ? " late" : "");
}

/* Names the first subject that fails and not all of them, so that machines with different CPUs
 * agree. A fault that needs a large case goes by that alone: its cases shrink to many shapes. */
static gf_path signature_of(const gf_verdict *verdict, const gf_domain *domain) {
    const gf_failure *failure = &verdict->failure;
    const char *subject = verdict->subject->name;
    if (gf_is_death(failure->kind))
        return gf_pathf("death of %s in %s", subject, failure->site);
    if (failure->kind != GF_MISMATCH || verdict->subject->is_program)
        return gf_pathf("%s of %s: %s", gf_kind_name(failure->kind), subject, failure->site);
    gf_path extremes = extremes_of(&verdict->failing_case, domain);
    if (*extremes.s)
        return gf_pathf("mismatch of %s: only when%s", subject, extremes.s);
    return gf_pathf("mismatch of %s: %s; %s", subject, failure->site,
                    domain->sim->phase ? domain->sim->phase(&verdict->failing_case) : "any phase");
}

/* Sets the id: of the open finding with this signature, or else the one that a new one gets. */
static bool look_up(gf_triage_result *outcome, gf_subject_set *set, const char *dir,
                    const char *signature, gf_error *error) {
    for (int generation = 0;; generation++) {
        outcome->id = gf_finding_id(set->setup, signature, generation);
        gf_path folder = gf_finding_path(dir, outcome->id.s);
        outcome->is_new = !gf_exists(folder.s);
        if (outcome->is_new)
            return true;
        bool damaged = false;
        if (!gf_finding_is_fixed(folder.s) && !gf_recheck(set, folder.s, &damaged, error) &&
            !damaged)
            return false;
        if (!damaged && !gf_finding_is_fixed(folder.s))
            return true;
    }
}

static bool record(gf_triage_result *outcome, gf_subject_set *set, gf_verdict *verdict,
                   const gf_origin *origin, const char *dir, double shrink_seconds,
                   gf_error *error) {
    /* Where shrinking cannot change the signature, a known one saves the trouble. */
    bool settled = verdict->failure.kind != GF_MISMATCH || verdict->subject->is_program;
    if (settled && !look_up(outcome, set, dir, signature_of(verdict, &set->domain).s, error))
        return false;
    if (settled && !outcome->is_new)
        return true;
    gf_case original = {0};
    gf_list differing = {0};
    gf_case_copy(&original, &verdict->failing_case);
    bool fully_shrunk = gf_shrink_verdict(verdict, &set->test, shrink_seconds);
    gf_path signature = signature_of(verdict, &set->domain);
    bool ok = look_up(outcome, set, dir, signature.s, error);
    if (ok && outcome->is_new) {
        gf_list_differing(&differing, set, verdict);
        gf_discovery discovery = {set,        verdict,     &original,   origin,
                                  &differing, signature.s, fully_shrunk};
        ok = gf_finding_write(gf_finding_path(dir, outcome->id.s).s, &discovery, error);
    }
    gf_case_free(&original);
    gf_list_free(&differing);
    return ok;
}

/* The suspect passes now, but was seen to fail. */
static void keep_as_flaky(gf_verdict *verdict, gf_subject_set *set, const gf_test *test,
                          const gf_seen_failure *seen, const gf_case *c) {
    bool of_reference = test->subject_count == 0;
    verdict->subject = of_reference ? &set->reference : test->subjects[0];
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
        if (test->subjects[i] == verdict->subject)
            continue;
        gf_test one = gf_narrow(test, test->subjects[i], GF_MISMATCH);
        gf_verdict *mine = first.subject ? &later : &first;
        if (!gf_run_test(mine, &one, c))
            gf_confirm(mine, &one);
        alike = mine->failure.kind == GF_MISMATCH &&
                strcmp(mine->failure.summary, first.failure.summary) == 0 &&
                gf_text_equal(&mine->actual.outcome.answer, &first.actual.outcome.answer);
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
        test.subject_count > 0 && test.subjects[0]->is_program && seen->failure.kind != GF_FLAKY;
    if (ok && verdict.failure.kind == GF_PASS && was_seen && !needs_plain_run)
        keep_as_flaky(&verdict, set, &test, seen, &c);
    if (ok && verdict.failure.kind != GF_PASS)
        ok = record(outcome, set, &verdict, &seen->origin, dir, shrink_seconds, error);
    gf_case_free(&c);
    gf_verdict_free(&verdict);
    return ok;
}

gf_test gf_match_of_finding(const gf_subject_set *set, const json_t *finding) {
    gf_test test = gf_test_of_subject(set, gf_json_get(finding, "subject"));
    bool is_mismatch = strcmp(gf_json_get(finding, "kind"), "mismatch") == 0;
    for (size_t i = 0; is_mismatch && i < test.subject_count; i++) {
        if (strcmp(test.subjects[i]->build, gf_json_get(finding, "build")) == 0) {
            test.subjects[0] = test.subjects[i];
            test.subject_count = 1;
        }
    }
    return test;
}

/* A pass proves nothing if this CPU cannot run what failed, or of a flaky finding in the same code.
 */
static bool can_mark_fixed(const gf_subject_set *set, const json_t *finding) {
    gf_path hash = gf_pathf("%016llx", (unsigned long long)gf_setup_code_hash(set->setup));
    const char *build = gf_json_get(finding, "build");
    return !gf_list_has(&set->not_run, gf_json_get(finding, "subject")) &&
           (!*build || gf_list_has(&set->builds, build)) &&
           (strcmp(gf_json_get(finding, "kind"), "flaky") != 0 ||
            strcmp(gf_json_get(finding, "code"), hash.s) != 0);
}

bool gf_recheck(gf_subject_set *set, const char *folder, bool *damaged, gf_error *error) {
    bool too_new = false;
    gf_domain any;
    gf_case c = {0};
    gf_verdict verdict = {0};
    json_t *finding = gf_finding_read(folder, &too_new, error);
    bool ok = finding && gf_file_domain(&any, set->setup->sim, error) &&
              gf_read_case_file(&c, gf_join(folder, "case.in").s, &any, error);
    *damaged = !ok && !too_new;
    const char *kind = gf_json_get(finding, "kind");
    /* Another fault, in another subject or of another kind, must not keep this finding open. */
    gf_test test = gf_match_of_finding(set, finding);
    test.deaths_only = strcmp(kind, "mismatch") != 0 && strcmp(kind, "flaky") != 0;
    if (strcmp(kind, "property") != 0)
        test.properties = GF_NO_PROPERTIES;
    int tries = strcmp(kind, "flaky") == 0 ? FLAKY_TRIES : 1;
    for (; ok && tries > 0 && verdict.failure.kind == GF_PASS; tries--)
        ok = gf_examine(&verdict, &test, &c, error);
    if (ok && (verdict.failure.kind != GF_PASS || can_mark_fixed(set, finding)))
        ok = gf_finding_mark(folder, verdict.failure.kind == GF_PASS, error);
    json_decref(finding);
    gf_case_free(&c);
    gf_verdict_free(&verdict);
    return ok;
}
