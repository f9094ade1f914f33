#include "testing/explanation.h"

#include "input/codec.h"

void gf_list_differing(gf_list *names, const gf_subject_set *set, const gf_verdict *verdict) {
    GF_AUTO(gf_verdict) other = {0};
    for (size_t i = 0; i < set->ran.count && verdict->subject != &set->reference; i++) {
        gf_test test = gf_test_of_subject(set, set->ran.items[i]);
        test.properties = GF_NO_PROPERTIES;
        test.mode = verdict->failure.kind == GF_HANG ? GF_RUN_SHORT : GF_RUN_WARM;
        if (strcmp(set->ran.items[i], verdict->subject->name) == 0 ||
            !gf_run_test(&other, &test, &verdict->failing_case))
            gf_list_add(names, set->ran.items[i]);
    }
}

static void sort_subjects(gf_explanation *e, const gf_subject_set *set, const gf_verdict *verdict) {
    gf_list_differing(&e->differing, set, verdict);
    for (size_t i = 0; i < set->ran.count; i++)
        if (!gf_list_has(&e->differing, set->ran.items[i]))
            gf_list_add(&e->passing, set->ran.items[i]);
    gf_list_add_all(&e->not_run, &set->not_run);
}

static void find_command(gf_explanation *e, const gf_setup *setup, const gf_subject *subject) {
    const gf_code *code = e->of_reference ? &setup->reference : &setup->subject;
    if (subject->form == GF_FORM_PINNED)
        return;
    if (*subject->build) {
        e->use = GF_DEBUG_WITH_ARGUMENT;
        gf_list_add(&e->command, gf_probe_path(subject->build).s);
        gf_list_add(&e->command, setup->sim->name);
        gf_list_add(&e->command, subject->name);
    } else if (code->plain.count > 0) {
        e->use = code->plain.count == 1 ? GF_DEBUG_WITH_INPUT : GF_RUN_WITH_INPUT;
        gf_list_add_all(&e->command, &code->plain);
    }
}

void gf_explain(gf_explanation *e, const gf_subject_set *set, const gf_verdict *verdict) {
    const gf_case *c = &verdict->failing_case;
    e->failure = verdict->failure;
    e->subject = gf_namef("%s", verdict->subject->name);
    e->build = gf_namef("%s", verdict->subject->build);
    e->of_reference = verdict->subject == &set->reference;
    gf_encode(&e->input, &set->domain, c);
    if (set->domain.sim->to_url)
        set->domain.sim->to_url(&e->url, c);
    gf_text_copy(&e->log, &gf_failed_run(verdict)->log);
    gf_make_trace(&e->trace, &set->test, verdict);
    e->minds_last_newline = verdict->expected.ending.kind == GF_PASS &&
                            verdict->failure.kind != GF_FLAKY &&
                            gf_minds_last_newline(verdict->subject, c, &verdict->expected);
    sort_subjects(e, set, verdict);
    find_command(e, set->setup, verdict->subject);
}

void gf_explanation_free(gf_explanation *e) {
    gf_text_free(&e->input);
    gf_text_free(&e->url);
    gf_text_free(&e->log);
    gf_trace_free(&e->trace);
    gf_list_free(&e->differing);
    gf_list_free(&e->passing);
    gf_list_free(&e->not_run);
    gf_list_free(&e->command);
    *e = (gf_explanation){0};
}
