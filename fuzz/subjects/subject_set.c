#include "subjects/subject_set.h"

#include "input/registry.h"

static void add_subject(gf_subject_set *set, gf_subject subject) {
    size_t index = set->test.subject_count;
    if (index == GF_MAX_SUBJECTS)
        return;
    set->subjects[index] = subject;
    set->test.subjects[set->test.subject_count++] = &set->subjects[index];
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

static bool fill(gf_subject_set *set, gf_error *error) {
    const gf_setup *setup = set->setup;
    if (!gf_setup_domain(&set->domain, setup, error))
        return false;
    set->test = (gf_test){.domain = &set->domain, .reference = &set->reference};
    set->reference = gf_local_subject("reference", setup->sim->reference);
    if (setup->subject.kind != GF_OWN)
        add_subject(set, gf_program_subject(&set->subject_program, &setup->subject, &set->domain,
                                            setup->resources));
    else if (setup->sim->implementations && !add_implementations(set, error))
        return false;
    if (setup->reference.kind != GF_OWN) {
        set->reference = gf_program_subject(&set->reference_program, &setup->reference,
                                            &set->domain, setup->resources);
        set->reference.name = "reference";
    }
    /* A program that agrees with the reference has the reference's properties. */
    set->test.properties = gf_tests_own_code(setup) ? GF_ALL_PROPERTIES : GF_NO_PROPERTIES;
    return true;
}

gf_subject_set *gf_subject_set_open(const gf_setup *setup, gf_error *error) {
    gf_subject_set *set = gf_zalloc(sizeof *set);
    set->setup = setup;
    if (fill(set, error))
        return set;
    gf_subject_set_close(set);
    return NULL;
}

void gf_subject_set_close(gf_subject_set *set) {
    if (!set)
        return;
    for (size_t i = 0; i < GF_COUNT(set->probes); i++)
        gf_probe_close(&set->probes[i]);
    gf_program_close(&set->subject_program);
    gf_program_close(&set->reference_program);
    gf_list_free(&set->ran);
    gf_list_free(&set->not_run);
    gf_list_free(&set->builds);
    free(set);
}

gf_test gf_test_of_subject(const gf_subject_set *set, const char *name) {
    gf_test test = set->test;
    test.subject_count = 0;
    for (size_t i = 0; i < set->test.subject_count; i++)
        if (strcmp(set->test.subjects[i]->name, name) == 0)
            test.subjects[test.subject_count++] = set->test.subjects[i];
    return test;
}

bool gf_subject_set_admit(gf_subject_set *set, const gf_case *c) {
    gf_error ignored;
    if (gf_contains(&set->domain, c))
        return true;
    return gf_tests_own_code(set->setup) && set->setup->limits.size == 0 &&
           gf_file_domain(&set->domain, set->setup->sim, &ignored);
}
