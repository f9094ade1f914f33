#include "subjects/subject_set.h"

#include "input/registry.h"

static void add_subject(gf_subject_set *set, gf_subject subject) {
    if (set->test.subject_count == GF_MAX_SUBJECTS)
        return;
    set->subjects[set->test.subject_count++] = subject;
    if (!gf_list_has(&set->ran, subject.name))
        gf_list_add(&set->ran, subject.name);
}

static bool add_implementations(gf_subject_set *set, gf_error *error) {
    const gf_simulation *sim = set->setup->sim;
    gf_probe *last = NULL;
    for (size_t i = 0; i < GF_COUNT(gf_builds); i++) {
        set->probes[i] =
            (gf_probe){.sim = sim, .build = gf_builds[i], .timeout = set->setup->resources.seconds};
        if (gf_exists(gf_probe_path(gf_builds[i]).s)) {
            gf_list_add(&set->builds, gf_builds[i]);
            last = &set->probes[i];
        }
    }
    if (!last)
        return gf_fail(error, "%s: is missing; build or install gridfuzz again",
                       gf_probe_path("optimized").s);
    if (set->setup->reference.kind == GF_OWN)
        set->reference = gf_probe_subject(last, "reference");
    for (const gf_implementation *each = sim->implementations; each && each->name; each++) {
        if (!gf_runs_here(each))
            gf_list_add(&set->not_run, each->name);
        for (size_t i = 0; i < GF_COUNT(gf_builds) && gf_runs_here(each); i++)
            if (gf_list_has(&set->builds, gf_builds[i]))
                add_subject(set, gf_probe_subject(&set->probes[i], each->name));
    }
    return true;
}

gf_subject gf_reference_subject(gf_program *program, const gf_setup *setup,
                                const gf_domain *domain) {
    if (setup->reference.kind == GF_OWN)
        return gf_local_subject("reference", setup->sim->reference);
    return gf_program_subject(program, &setup->reference, domain, setup->resources);
}

bool gf_subject_set_open(gf_subject_set *set, const gf_setup *setup, gf_error *error) {
    set->setup = setup;
    if (!gf_setup_domain(&set->domain, setup, error))
        return false;
    set->test = gf_test_of(&set->domain, &set->reference);
    set->test.subjects = set->subjects;
    set->reference = gf_reference_subject(&set->reference_program, setup, &set->domain);
    set->reference.name = "reference";
    if (setup->subject.kind != GF_OWN)
        add_subject(set, gf_program_subject(&set->subject_program, &setup->subject, &set->domain,
                                            setup->resources));
    else if (setup->sim->implementations && !add_implementations(set, error))
        return false;
    /* A program that agrees with the reference has the reference's properties. */
    set->test.properties = gf_tests_own_code(setup) ? GF_ALL_PROPERTIES : GF_NO_PROPERTIES;
    return true;
}

void gf_subject_set_free(gf_subject_set *set) {
    for (size_t i = 0; i < GF_COUNT(set->probes); i++)
        gf_probe_close(&set->probes[i]);
    gf_program_free(&set->subject_program);
    gf_program_free(&set->reference_program);
    gf_list_free(&set->ran);
    gf_list_free(&set->not_run);
    gf_list_free(&set->builds);
    memset(set, 0, sizeof *set);
}

gf_test gf_test_of_subject(const gf_subject_set *set, const char *name) {
    gf_test test = set->test;
    test.subject_count = 0;
    for (size_t i = 0; i < set->test.subject_count; i++)
        if (strcmp(set->subjects[i].name, name) == 0 && test.subject_count++ == 0)
            test.subjects += i;
    return test;
}

bool gf_subject_set_admit(gf_subject_set *set, const gf_case *c) {
    gf_error ignored;
    if (gf_contains(&set->domain, c))
        return true;
    return gf_tests_own_code(set->setup) && set->setup->limits.size == 0 &&
           gf_file_domain(&set->domain, set->setup->sim, &ignored);
}
