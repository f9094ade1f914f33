#include "testing/recheck.h"

#include "compare/confirm.h"
#include "input/reader.h"

enum { FLAKY_TRIES = 8 };

gf_test gf_test_of_finding(const gf_subject_set *set, const gf_finding *finding) {
    gf_test test = gf_test_of_subject(set, finding->subject);
    for (size_t i = 0; finding->kind == GF_MISMATCH && i < test.subject_count; i++) {
        if (strcmp(test.subjects[i].build, finding->build) == 0) {
            test.subjects += i;
            test.subject_count = 1;
        }
    }
    return test;
}

/* A pass proves nothing if this CPU cannot run what failed, or of a flaky finding in the same
 * code. */
static bool can_mark_fixed(const gf_finding *finding, const gf_subject_set *set) {
    return !gf_list_has(&set->not_run, finding->subject) &&
           (!*finding->build || gf_list_has(&set->builds, finding->build)) &&
           (finding->kind != GF_FLAKY || finding->code_hash != gf_setup_code_hash(set->setup));
}

bool gf_recheck(gf_finding *finding, gf_subject_set *set, bool *damaged, gf_error *error) {
    gf_domain any;
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_verdict) verdict = {0};
    *damaged = !gf_file_domain(&any, set->setup->sim, error) ||
               !gf_read_case_file(&c, gf_finding_case(finding).s, &any, error);
    if (*damaged)
        return false;
    /* Another fault, in another subject or of another kind, must not keep this finding open. */
    gf_test test = gf_test_of_finding(set, finding);
    test.deaths_only = finding->kind != GF_MISMATCH && finding->kind != GF_FLAKY;
    if (finding->kind != GF_PROPERTY)
        test.properties = GF_NO_PROPERTIES;
    int tries = finding->kind == GF_FLAKY ? FLAKY_TRIES : 1;
    for (; tries > 0 && gf_passed(&verdict); tries--)
        if (!gf_examine(&verdict, &test, &c, error))
            return false;
    if (gf_passed(&verdict) && !can_mark_fixed(finding, set))
        return true;
    return gf_finding_mark(finding, gf_passed(&verdict), error);
}

static bool revisit(gf_rechecked *result, gf_subject_set *set, const gf_recheck_plan *plan,
                    const char *id, gf_error *error) {
    gf_path folder = gf_finding_path(plan->dir, id);
    GF_AUTO(gf_finding) finding = {0};
    gf_error why;
    gf_read_status status = gf_finding_read(&finding, folder.s, &why);
    if (status == GF_READ && strcmp(finding.target, gf_setup_target(set->setup).s) != 0)
        return true;
    bool was_fixed = finding.fixed;
    bool damaged = status == GF_DAMAGED;
    if (status != GF_READ || !gf_recheck(&finding, set, &damaged, &why))
        return damaged ? gf_set_aside(plan->dir, folder.s, why.message, error)
                       : gf_fail(error, "%s", why.message);
    if (!finding.fixed) {
        gf_list_add(&result->open, id);
        plan->announce(id, was_fixed ? "is back" : "is still there");
    } else if (!was_fixed) {
        gf_list_add(&result->newly_fixed, id);
        plan->announce(id, "is fixed");
    }
    return true;
}

bool gf_recheck_all(gf_rechecked *result, gf_subject_set *set, const gf_recheck_plan *plan,
                    gf_error *error) {
    GF_AUTO(gf_list) ids = {0};
    bool ok = gf_list_folder(&ids, gf_join(plan->dir, GF_FINDINGS).s, error);
    for (size_t i = 0; ok && i < ids.count && !*plan->stop; i++)
        ok = revisit(result, set, plan, ids.items[i], error);
    return ok;
}

void gf_rechecked_free(gf_rechecked *result) {
    gf_list_free(&result->open);
    gf_list_free(&result->newly_fixed);
}
