#include "run/reproduce.h"

#include "compare/confirm.h"
#include "compare/same_failure.h"
#include "executors/named_code.h"
#include "input/shrink.h"
#include "store/corpus.h"
#include "triage/recheck.h"

#include "triage/pending.h"

static void answer_no_other_case(gf_executor *self, gf_result *result, const gf_case *c,
                                 gf_run_mode mode) {
    (void)self, (void)c, (void)mode;
    gf_set_failure(&result->ending, GF_BROKEN, "", "a pinned answer speaks of one case only");
}

/* A reference that contradicts a pinned answer comes before any subject that differs from it. */
static void compare_with_pinned(gf_verdict *verdict, gf_executor_set *set,
                                const gf_case_file *file) {
    bool applies = gf_passed(verdict) || (verdict->failure.kind == GF_MISMATCH &&
                                          gf_case_equal(&verdict->failing_case, &file->input));
    if (!applies || gf_compare(&verdict->failure, &set->test.comparator, &verdict->expected,
                               &file->pinned) == GF_SAME)
        return;
    set->pinned_name = gf_namef("%s", gf_base_name(file->pinned_path.s));
    set->pinned = (gf_executor){.id = GF_UNKNOWN_ID,
                                .name = set->pinned_name.s,
                                .build = "",
                                .form = GF_FORM_PINNED,
                                .solve = answer_no_other_case};
    verdict->subject = &set->pinned;
    gf_case_copy(&verdict->failing_case, &file->input);
    gf_result_clear(&verdict->actual);
    gf_text_copy(&verdict->actual.outcome.answer, &file->pinned.outcome.answer);
    verdict->actual.form = GF_FORM_PINNED;
}

/* The test with only a finding's subject; for a mismatch, in only the build that showed it. */
static gf_test test_of_finding(const gf_executor_set *set, const gf_finding *finding) {
    gf_test test = gf_test_of_subject(set, gf_subject_id_of(finding, set->config));
    for (size_t i = 0; finding->kind == GF_MISMATCH && i < test.subject_count; i++) {
        if (strcmp(test.subjects[i].build, finding->build) == 0) {
            test.subjects += i;
            test.subject_count = 1;
        }
    }
    return test;
}

bool gf_examine_file(gf_verdict *verdict, gf_executor_set *set, const gf_case_file *file,
                     gf_audit_depth depth, gf_error *error) {
    bool has_reference = gf_has_reference(set->config);
    if (!has_reference)
        gf_stand_in_pin(set->test.reference, gf_base_name(file->pinned_path.s), &file->input,
                        file->has_pinned ? &file->pinned.outcome.answer : NULL);
    /* Other faults may show on a finding's case too; its own subject speaks first. */
    gf_test first = file->of_finding ? test_of_finding(set, &file->finding) : set->test;
    if (first.subject_count > 0 &&
        (first.subjects != set->test.subjects || first.subject_count < set->test.subject_count)) {
        if (!gf_examine(verdict, &first, &file->input, depth, error))
            return false;
        if (!gf_passed(verdict))
            return true;
    }
    gf_test whole = set->test;
    /* A case that someone has named may be there for a leak. */
    whole.seeks_leaks = !gf_is_content_name(gf_base_name(file->path.s));
    if (!gf_examine(verdict, &whole, &file->input, depth, error))
        return false;
    if (file->has_pinned && has_reference && !verdict->refused)
        compare_with_pinned(verdict, set, file);
    return verdict->failure.kind != GF_BROKEN || gf_fail(error, "%s", verdict->failure.summary);
}

bool gf_reproduce(gf_reproduction *r, gf_config *config, const char *path, const char *dir,
                  gf_error *error) {
    const gf_finding *finding = &r->file.finding;
    gf_error why;
    /* A finding's own subject comes before the description's, unless --only picks one. */
    if ((config->only && !gf_take_named_subject(config, error)) ||
        !gf_case_file_open(&r->file, config, path, dir, error))
        return false;
    gf_renew_named_subject(config);
    if (!gf_take_named_subject(config, error) || !gf_config_build(config, error) ||
        !gf_executor_set_open(&r->set, config, error))
        return false;
    if (!gf_executor_set_admit(&r->set, &r->file.input))
        return gf_fail(error, "%s: %s", r->file.path.s,
                       config->described
                           ? "breaks the description's limits, counts, border or fixed cells"
                           : "is outside the subject's limits; --limit and --floating move them");
    if (r->file.is_raw)
        gf_make_legal(&r->file.input, &r->set.domain, NULL);
    if (gf_executor_set_refuses(&r->set, &r->file.input, &why))
        return gf_fail(error, "%s: %s", r->file.path.s, why.message);
    int tries = r->file.of_finding ? gf_tries_for(finding, config) : 1;
    for (; tries > 0 && gf_passed(&r->verdict); tries--)
        if (!gf_examine_file(&r->verdict, &r->set, &r->file, GF_AUDIT_EVERY_BUILD, error))
            return false;
    r->stays_open =
        gf_passed(&r->verdict) && r->file.of_finding && gf_passes_by_luck(finding, config);
    if (!gf_passed(&r->verdict))
        gf_explain(&r->explanation, &r->set, &r->verdict);
    else if (r->file.of_finding && gf_list_has(&r->set.not_run, finding->subject))
        return gf_fail(error, "the finding is in %s, which this CPU cannot run", finding->subject);
    return gf_add_tested(&r->tested, &r->set,
                         (gf_gathered){.largest = gf_extent_of(&r->file.input)}, error);
}

void gf_reproduction_free(gf_reproduction *r) {
    gf_explanation_free(&r->explanation);
    gf_tested_list_free(&r->tested);
    gf_verdict_free(&r->verdict);
    gf_executor_set_free(&r->set);
    gf_case_file_free(&r->file);
}

/* A raw case, or a related one that a property made, is in no such file yet. */
gf_path gf_failing_case_file(const gf_reproduction *r, const char *dir) {
    const gf_case *c = &r->verdict.failing_case;
    gf_path copy = gf_join(dir, GF_REPRO_CASE);
    if (gf_passed(&r->verdict) || (!r->file.is_raw && gf_case_equal(c, &r->file.input)))
        return r->file.path;
    return gf_write_case(copy.s, &r->set.domain, c, GF_UNHEEDED) ? copy : (gf_path){""};
}

bool gf_shrink_reproduction(gf_shrink_result *result, gf_reproduction *r, const char *out,
                            double seconds, gf_error *error) {
    const gf_case *c = &r->verdict.failing_case;
    if (r->verdict.subject->form == GF_FORM_PINNED)
        return gf_fail(error, "%s: only its pinned answer is wrong, and that cannot be shrunk",
                       r->file.path.s);
    if (!gf_has_reference(r->set.config) && r->verdict.failure.kind == GF_MISMATCH)
        return gf_fail(error, "%s: a wrong answer cannot be shrunk without --reference FILE",
                       r->file.path.s);
    if (!gf_has_reference(r->set.config))
        gf_stand_in_pin(r->set.test.reference, NULL, NULL, NULL);
    if (r->verdict.failure.kind == GF_FLAKY)
        *result = GF_TOO_FLAKY;
    else if (!gf_shrink_verdict(&r->verdict, &r->set.test, gf_budget_of(seconds)))
        *result = GF_OUT_OF_TIME;
    else
        *result = gf_is_simpler(c, &r->file.input) ? GF_SHRUNK : GF_ALREADY_SMALLEST;
    gf_explanation_free(&r->explanation);
    gf_explain(&r->explanation, &r->set, &r->verdict);
    return gf_write_case(out, &r->set.domain, c, error);
}
