#include "explain/explanation.h"

#include "executors/stack.h"
#include "explain/agreement.h"
#include "explain/missing_stack.h"
#include "input/codec.h"
#include "input/moves.h"

static void sort_subjects(gf_list *differing, gf_list *passing, const gf_executor_set *set,
                          const gf_verdict *verdict) {
    GF_AUTO(gf_verdict) other = {0};
    for (size_t i = 0; i < set->test.subject_count && verdict->subject->id >= 0;) {
        const gf_executor *subject = &set->test.subjects[i];
        gf_test test = gf_test_of_subject(set, subject->id);
        test.properties = GF_NO_PROPERTIES;
        test.mode = verdict->failure.kind == GF_HANG ? GF_RUN_SHORT : GF_RUN_WARM;
        bool fails = subject->id == verdict->subject->id ||
                     !gf_run_test(&other, &test, &verdict->failing_case);
        gf_list_add(fails ? differing : passing, subject->name);
        i += test.subject_count;
    }
}

gf_culprit gf_culprit_of(const gf_verdict *verdict) {
    const gf_executor *subject = verdict->subject;
    return (gf_culprit){verdict->failure.kind,
                        gf_namef("%s", gf_stored_name(subject)),
                        gf_namef("%s", subject->build),
                        subject->id == GF_REFERENCE_ID ? "reference" : "subject",
                        {verdict->failure.has_step, verdict->failure.step}};
}

void gf_add_headline(gf_text *out, const gf_executor_set *set, const gf_verdict *verdict) {
    const gf_executor *subject = verdict->subject;
    const char *reference = set->test.comparator.reference_name;
    bool is_between = reference && verdict->failure.kind == GF_MISMATCH;
    gf_text_printf(out, "%s %s ", gf_kind_name(verdict->failure.kind),
                   is_between ? "between" : "in");
    if (subject->id == GF_REFERENCE_ID)
        gf_text_puts(out, strcmp(subject->name, "reference") != 0 ? "the reference, " : "the ");
    gf_text_puts(out, subject->name);
    /* The build that a user's code is tried in first is no news; that only the other one fails is.
     * For a time-out, that is the one that ships. */
    bool is_first = subject->is_instrumented !=
                    (verdict->failure.kind == GF_HANG && !verdict->failure.was_asleep);
    if (*subject->build && !(subject->is_opaque && is_first))
        gf_text_printf(out, " (%s build)", subject->build);
    if (is_between)
        gf_text_printf(out, " and %s", reference);
    gf_text_printf(out, ": %s", verdict->failure.summary);
}

static void name_subjects(gf_explanation *e, const gf_executor_set *set,
                          const gf_verdict *verdict) {
    const char *reference = set->test.comparator.reference_name;
    gf_add_headline(&e->headline, set, verdict);
    e->subject = gf_namef("%s", verdict->subject->name);
    e->reference = gf_namef("%s", reference ? reference : "");
    sort_subjects(&e->differing, &e->passing, set, verdict);
    gf_ask_peers(&e->agreement, &e->differing, &e->passing, set, verdict);
    gf_list_add_all(&e->not_run, &set->not_run);
}

/* Whether a program gives the right answer once its input's last newline is left out. */
static bool minds_last_newline(const gf_verdict *verdict, const gf_comparator *comparator) {
    gf_executor *subject = verdict->subject;
    GF_AUTO(gf_result) with = {0};
    GF_AUTO(gf_result) without = {0};
    if (subject->form != GF_FORM_PRINTED || verdict->expected.ending.kind != GF_PASS ||
        verdict->failure.kind == GF_FLAKY || gf_stop_signal)
        return false;
    subject->omits_last_newline = true;
    gf_execute(subject, &without, &verdict->failing_case, GF_RUN_SHORT);
    subject->omits_last_newline = false;
    if (!gf_agree(comparator, &verdict->expected, &without))
        return false;
    gf_execute(subject, &with, &verdict->failing_case, GF_RUN_SHORT);
    return !gf_agree(comparator, &verdict->expected, &with);
}

void gf_explain(gf_explanation *e, const gf_executor_set *set, gf_verdict *verdict) {
    const gf_case *c = &verdict->failing_case;
    gf_add_missing_stack(verdict, set);
    e->failure = verdict->failure;
    gf_encode(&e->input, &set->domain, c);
    if (set->domain.sim->to_url)
        set->domain.sim->to_url(&e->url, c);
    e->log = gf_with_users_frames(&gf_failed_run(verdict)->log);
    gf_make_trace(&e->trace, &set->test, verdict);
    e->reproducer = gf_write_reproducer(set, verdict);
    if (verdict->failure.has_step)
        e->step = e->trace.of_views ? e->trace.failing_step
                                    : gf_step_label(&set->domain, c, verdict->failure.step);
    e->minds_last_newline = minds_last_newline(verdict, &set->test.comparator);
    name_subjects(e, set, verdict);
    e->use = verdict->subject->by_hand_use;
    if (verdict->subject->by_hand)
        gf_list_add_all(&e->command, verdict->subject->by_hand);
}

void gf_explanation_free(gf_explanation *e) {
    gf_text_free(&e->headline);
    gf_text_free(&e->input);
    gf_text_free(&e->url);
    gf_text_free(&e->agreement);
    gf_text_free(&e->log);
    gf_trace_free(&e->trace);
    gf_text_free(&e->reproducer.source);
    gf_hints_free(&e->hints);
    gf_list_free(&e->differing);
    gf_list_free(&e->passing);
    gf_list_free(&e->not_run);
    gf_list_free(&e->command);
    *e = (gf_explanation){0};
}
