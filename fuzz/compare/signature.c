#include "compare/signature.h"

#include "compare/ubsan_checks.h"
#include "input/codec.h"

enum { SMALL = 12 };

/* The ways in which a shrunk case has stayed large, or "". */
static gf_name extremes_of(const gf_case *c, const gf_domain *domain) {
    int clock = domain->layout.clock;
    bool tall = c->rows > gf_max(SMALL, gf_first_grid(domain)->rows.min);
    bool wide = c->columns > gf_max(SMALL, gf_first_grid(domain)->columns.min);
    bool late =
        clock != GF_NONE && *gf_clock_of(c, domain) > gf_max(SMALL, domain->limits[clock].min);
    return gf_namef("%s%s%s", tall ? " tall" : "", wide ? " wide" : "", late ? " late" : "");
}

bool gf_signature_is_settled(const gf_failure *failure, const gf_executor *subject) {
    return failure->kind != GF_MISMATCH || subject->is_opaque;
}

gf_text gf_first_look_of(const gf_failure *failure, const gf_executor *subject, const gf_case *c,
                         const gf_domain *domain) {
    bool has_phase = domain->sim->phase && !gf_signature_is_settled(failure, subject);
    return gf_textf("%d %d %s %llx %s%s", failure->kind, subject->id, failure->site,
                    (unsigned long long)failure->stack, has_phase ? domain->sim->phase(c) : "",
                    has_phase ? extremes_of(c, domain).s : "");
}

gf_text gf_signature_to_ignore(const char *signature, const char *summary) {
    const char *cause = gf_without_step(summary);
    const char *assertion = strstr(cause, "Assertion ");
    if (!gf_starts_with(signature, "death ") || gf_starts_with(cause, "it "))
        return gf_textf("%s", signature);
    if (assertion)
        return gf_textf("%s: %s", signature, assertion);
    return gf_textf("%s: %.*s", signature, (int)strcspn(cause, " :"), cause);
}

/* Names the first subject that fails and not all of them, so that machines with different CPUs
 * agree. A fault that needs a large case goes by that alone: its cases shrink to many shapes. */
gf_text gf_signature_of(const gf_failure *failure, const gf_executor *failed, const gf_case *c,
                        const gf_domain *domain) {
    const char *subject = gf_stored_name(failed);
    if (failed->id != GF_REFERENCE_ID && strcmp(subject, "reference") == 0)
        subject = "the subject called reference";
    if (gf_is_death(failure->kind))
        return gf_textf("death of %s in %s", subject, failure->site);
    if (gf_signature_is_settled(failure, failed))
        return gf_textf("%s of %s: %s", gf_kind_name(failure->kind), subject, failure->site);
    gf_name extremes = extremes_of(c, domain);
    if (*extremes.s)
        return gf_textf("mismatch of %s: only when%s", subject, extremes.s);
    return gf_textf("mismatch of %s: %s; %s", subject, failure->site,
                    domain->sim->phase ? domain->sim->phase(c) : "any phase");
}

bool gf_is_ignored_by_case(const char *signature, const char *summary) {
    bool is_of_a_model = gf_without_step(summary) != summary;
    if (gf_starts_with(signature, "death "))
        return gf_starts_with(gf_without_step(summary), "it ");
    if (gf_starts_with(signature, "mismatch "))
        return !is_of_a_model &&
               (gf_ends_with(signature, ": wrong answer") || gf_ends_with(signature, ": checker"));
    return gf_starts_with(signature, "flaky ") || gf_ends_with(signature, ": ");
}

gf_name gf_case_to_ignore(const gf_text *text) {
    return gf_namef("%016llx", (unsigned long long)gf_hash(gf_string(text), text->size));
}

bool gf_has_rule_for(const gf_list *ignored, const gf_failure *failure, const gf_executor *subject,
                     const gf_case *c, const gf_domain *domain) {
    GF_AUTO(gf_text) signature = gf_signature_of(failure, subject, c, domain);
    GF_AUTO(gf_text) text = {0};
    GF_AUTO(gf_text) rule = gf_signature_to_ignore(signature.data, failure->summary);
    if (gf_is_ignored_by_case(signature.data, failure->summary)) {
        gf_encode(&text, domain, c);
        gf_text_printf(&rule, GF_ON_CASE "%s", gf_case_to_ignore(&text).s);
    }
    gf_name check;
    gf_name file;
    if (failure->kind != GF_SANITIZER || !gf_find_ubsan_check(&check, &file, failure->summary))
        return gf_list_has(ignored, rule.data);
    GF_AUTO(gf_text) of_check = gf_rule_of_check(check.s, failure->summary, file.s);
    return gf_list_has(ignored, rule.data) || gf_list_has(ignored, of_check.data);
}
