#include "compare/audit.h"

#include "compare/remarks.h"

/* Whether the reference keeps to one answer when warm, and to another when plain. */
static bool differs_only_when_warm(const gf_verdict *verdict, const gf_test *test,
                                   const gf_case *c) {
    GF_AUTO(gf_result) warm = {0};
    GF_AUTO(gf_result) plain = {0};
    for (int i = 0; i < 4; i++) {
        gf_execute(test->reference, &warm, c, GF_RUN_WARM);
        gf_execute(test->reference, &plain, c, GF_RUN_PLAIN);
        if (!gf_agree(&test->comparator, &verdict->expected, &warm) ||
            !gf_agree(&test->comparator, &verdict->actual, &plain))
            return false;
    }
    return true;
}

static bool audit_reference(gf_verdict *verdict, const gf_test *plain, const gf_case *c) {
    gf_executor *reference = plain->reference;
    if (!verdict->expected.was_warm || gf_ask_reference_again(verdict, plain, c))
        return true;
    if (verdict->failure.kind != GF_FLAKY || !reference->cool_down ||
        !differs_only_when_warm(verdict, plain, c))
        return false;
    reference->cool_down(reference);
    gf_excuse_failure(plain->remarks, GF_EXCUSED_WARM_ONLY);
    return gf_run_test(verdict, plain, c);
}

/* The look for leaked state runs other cases and judges none, so a search first gets a few of its
 * own. */
static bool is_too_early_for_leaks(const gf_test *test) {
    enum { FEW = 16 };
    return test->skips_slow && test->subject_count > 0 && test->subjects->leaks &&
           test->subjects->warm_runs < FEW;
}

bool gf_audit(gf_verdict *verdict, const gf_test *test, const gf_case *c, gf_audit_depth depth) {
    gf_test plain = *test;
    plain.mode = GF_RUN_PLAIN;
    if (depth < GF_AUDIT_SHIPPED || verdict->refused)
        return true;
    if (!audit_reference(verdict, &plain, c))
        return false;
    for (size_t i = 0; i < test->subject_count; i++) {
        gf_executor *subject = &test->subjects[i];
        bool due = subject->ran_warm && !(test->skips_slow && subject->is_slow) &&
                   (depth == GF_AUDIT_EVERY_BUILD || !subject->is_instrumented);
        if (due && !gf_hold_to_answer(verdict, &plain, subject, c))
            return false;
    }
    return depth != GF_AUDIT_EVERY_BUILD || test->seeks_leaks || is_too_early_for_leaks(test) ||
           gf_look_for_leaks(verdict, &plain, c);
}

gf_audit_depth gf_audit_depth_of(int64_t count, bool is_new) {
    const int64_t powers_of_four = 0x1555555555555555;
    if ((count & (count - 1)) == 0 && count & powers_of_four)
        return GF_AUDIT_EVERY_BUILD;
    return is_new ? GF_AUDIT_SHIPPED : GF_AUDIT_NOTHING;
}
