#include "executors/executor_set.h"

#include "input/registry.h"

static void add_subject(gf_executor_set *set, gf_executor subject) {
    subject.validator = set->references[0].validator;
    *GF_APPEND(set->test.subjects, set->test.subject_count) = subject;
    if (!gf_list_has(&set->ran, subject.name))
        gf_list_add(&set->ran, subject.name);
    if (*subject.build && !gf_list_has(&set->builds, subject.build))
        gf_list_add(&set->builds, subject.build);
}

static bool add_implementations(gf_executor_set *set, gf_error *error) {
    const gf_simulation *sim = set->config->sim;
    size_t count = 0;
    for (size_t i = 0; i < GF_COUNT(gf_builds); i++)
        if (gf_exists(gf_probe_path(gf_builds[i]).s))
            set->probes[count++] = (gf_probe){
                .sim = sim, .build = gf_builds[i], .timeout = set->config->resources.seconds};
    if (count == 0)
        return gf_fail(error, "%s: is missing; build or install gridfuzz again",
                       gf_probe_path("optimized").s);
    if (set->config->reference.kind == GF_OWN)
        set->references[0] = gf_probe_subject(&set->probes[count - 1], GF_REFERENCE_ID);
    for (int id = 0; sim->implementations[id].name; id++) {
        if (!gf_runs_here(&sim->implementations[id])) {
            gf_list_add(&set->not_run, sim->implementations[id].name);
            continue;
        }
        for (size_t i = 0; i < count; i++)
            add_subject(set, gf_probe_subject(&set->probes[i], id));
    }
    return set->test.subject_count > 0 ||
           gf_fail(error, "%s: no implementation runs here", sim->name);
}

static gf_executor subject_of(gf_executor_set *set, const gf_code *code, size_t build) {
    const gf_config *config = set->config;
    bool is_reference = code == &config->reference;
    if (code->kind == GF_OWN)
        return gf_solver_executor("reference", config->sim->reference);
    if (code->is_model)
        return gf_model_subject(is_reference ? &set->models.reference : &set->models.builds[build]);
    return gf_program_executor(
        &(is_reference ? set->reference_programs : set->subject_programs)[build], code,
        &code->builds[build], &set->domain, config->resources, config->remarks.s);
}

static void add_reference(gf_executor_set *set) {
    const gf_config *config = set->config;
    gf_validator *validator = gf_validator_of(&set->validator, config, &set->domain);
    if (gf_tests_models(config)) {
        gf_models_init(&set->models, config, &set->domain, validator);
        validator = &set->models.validator;
    }
    size_t builds = config->reference.build_count ? config->reference.build_count : 1;
    for (size_t i = 0; i < builds; i++) {
        set->references[i] = gf_has_reference(config)
                                 ? subject_of(set, &config->reference, i)
                                 : gf_stand_in_executor(&set->stand_in, config->remarks.s);
        set->references[i].id = GF_REFERENCE_ID;
        set->references[i].validator = validator;
    }
    set->test = gf_test_of(&set->domain, &set->references[0]);
    set->test.shipped_reference = &set->references[builds - 1];
    set->test.time_limit = config->resources.time_limit;
    set->test.remarks = config->remarks.s;
    if (config->reference.kind != GF_OWN || !gf_has_reference(config))
        set->test.comparator.reference_name = set->references[0].name;
    set->test.comparator.checker = gf_checker_of(&set->checker, config);
    set->test.comparator.tolerance = strtod(config->tolerance.s, NULL);
}

/* A model's other items are still compared, in the steps that follow too. */
static void add_ignored(gf_executor_set *set) {
    const gf_config *config = set->config;
    gf_name of_an_item = gf_namef("mismatch of %s: ", gf_code_name(&config->subject));
    for (size_t i = 0; i < config->ignored.count; i++) {
        const char *signature = config->ignored.items[i];
        if (gf_tests_models(config) && gf_starts_with(signature, of_an_item.s))
            gf_list_add(&set->ignored_items, signature + strlen(of_an_item.s));
        else
            gf_list_add(&set->ignored, signature);
    }
    set->test.ignored = set->ignored.count > 0 ? &set->ignored : NULL;
    set->test.comparator.ignored_items = &set->ignored_items;
}

void gf_executor_set_open_reference(gf_executor_set *set, const gf_config *config,
                                    const gf_domain *domain) {
    set->config = config;
    set->domain = *domain;
    add_reference(set);
}

bool gf_executor_set_open(gf_executor_set *set, const gf_config *config, gf_error *error) {
    set->config = config;
    if (!gf_config_domain(&set->domain, config, error))
        return false;
    add_reference(set);
    add_ignored(set);
    /* A program that agrees with the reference has the reference's properties. */
    set->test.properties = gf_tests_own_code(config) ? GF_ALL_PROPERTIES : GF_NO_PROPERTIES;
    for (size_t i = 0; i < config->subject.build_count; i++)
        add_subject(set, subject_of(set, &config->subject, i));
    if (config->subject.kind == GF_OWN && config->sim->implementations &&
        !add_implementations(set, error))
        return false;
    gf_list_add_all(&set->not_run, &config->not_run);

    return true;
}

void gf_executor_set_free(gf_executor_set *set) {
    for (size_t i = 0; i < GF_COUNT(set->probes); i++)
        gf_probe_close(&set->probes[i]);
    for (size_t i = 0; i < GF_MAX_BUILDS; i++) {
        gf_program_free(&set->subject_programs[i]);
        gf_program_free(&set->reference_programs[i]);
    }
    gf_models_free(&set->models);
    gf_validator_program_free(&set->validator);
    gf_checker_program_free(&set->checker);
    gf_stand_in_free(&set->stand_in);
    free(set->test.subjects);
    gf_list_free(&set->ran);
    gf_list_free(&set->not_run);
    gf_list_free(&set->builds);
    gf_list_free(&set->ignored);
    gf_list_free(&set->ignored_items);
    memset(set, 0, sizeof *set);
}

gf_test gf_test_of_subject(const gf_executor_set *set, int id) {
    gf_test test = set->test;
    test.subject_count = 0;
    for (size_t i = 0; i < set->test.subject_count; i++)
        if (set->test.subjects[i].id == id && test.subject_count++ == 0)
            test.subjects += i;
    return test;
}

bool gf_executor_set_refuses(const gf_executor_set *set, const gf_case *c, gf_error *why) {
    gf_failure refusal;
    if (gf_legality_for(set->test.reference, &refusal, c) != GF_REFUSED)
        return false;
    gf_set_error(why, "%s", refusal.summary);
    return true;
}

bool gf_executor_set_admit(gf_executor_set *set, const gf_case *c) {
    gf_error ignored;
    if (gf_contains(&set->domain, c))
        return true;
    return gf_tests_own_code(set->config) && set->config->limits.size == 0 &&
           gf_file_domain(&set->domain, set->config->sim, &ignored);
}
