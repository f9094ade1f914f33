#include "executors/executor_set.h"

#include "description/description.h"
#include "input/registry.h"
#include "system/install.h"

static void add_subject(gf_executor_set *set, gf_executor subject) {
    subject.validator = set->references[0].validator;
    *GF_APPEND(set->test.subjects, set->test.subject_count) = subject;
    if (!gf_list_has(&set->ran, subject.name))
        gf_list_add(&set->ran, subject.name);
    if (*subject.build && !gf_list_has(&set->builds, subject.build))
        gf_list_add(&set->builds, subject.build);
}

/* The reference that answers is the last, unless it is a program. Those are no slower for their
 * sanitizers, beside what a process costs. */
static void choose_references(gf_executor_set *set, size_t count, bool answers_sanitized) {
    gf_executor *shipped = &set->references[count - 1];
    set->test.reference = answers_sanitized ? set->references : shipped;
    set->test.shipped_reference = shipped;
    set->test.sanitized_reference = count > 1 && !answers_sanitized ? set->references : NULL;
    set->references[0].shipped = count > 1 ? shipped : NULL;
}

static void host_own_reference(gf_executor_set *set) {
    const char *const builds[] = {GF_SANITIZED_REFERENCE, "optimized"};
    gf_validator *validator = set->test.reference->validator;
    size_t count = 0;
    for (size_t i = 0; i < GF_COUNT(builds); i++) {
        if (!gf_exists(gf_host_path(builds[i]).s))
            continue;
        set->references[count] = gf_hosted_solver(&set->solvers, set->config, &set->channels,
                                                  builds[i], GF_REFERENCE_ID);
        set->references[count++].validator = validator;
    }
    choose_references(set, count, false);
}

static bool add_implementations(gf_executor_set *set, gf_error *error) {
    const gf_simulation *sim = set->config->sim;
    if (!gf_exists(gf_host_path("optimized").s))
        return gf_fail(error, "%s: is missing; build or install gridfuzz again",
                       gf_host_path("optimized").s);
    if (!gf_is_given(&set->config->reference))
        host_own_reference(set);
    for (int id = 0; sim->implementations[id].name; id++) {
        if (!gf_runs_here(&sim->implementations[id])) {
            gf_list_add(&set->not_run, sim->implementations[id].name);
            continue;
        }
        for (size_t i = 0; i < (set->config->subject.build_count > 0 ? 1 : GF_COUNT(gf_builds));
             i++)
            if (gf_exists(gf_host_path(gf_builds[i]).s))
                add_subject(set, gf_hosted_solver(&set->solvers, set->config, &set->channels,
                                                  gf_builds[i], id));
    }
    return set->test.subject_count > 0 ||
           gf_fail(error, "%s: no implementation runs here", sim->name);
}

static gf_executor executor_of(gf_executor_set *set, const gf_code *code, size_t build) {
    const gf_config *config = set->config;
    bool is_reference = code == &config->reference;
    if (!gf_is_given(code))
        return gf_solver_executor("reference", config->sim->reference);
    if (code->is_model)
        return gf_model_executor(&set->models, code, build);
    return gf_program_executor(
        &(is_reference ? set->reference_programs : set->subject_programs)[build], code,
        &code->builds[build], &set->domain, config->resources, config->remarks.s);
}

static void add_reference(gf_executor_set *set) {
    const gf_config *config = set->config;
    gf_validator *validator = gf_validator_of(&set->validator, config, &set->domain);
    set->channels.domain = &set->domain;
    set->domain.generator = gf_generator_of(&set->generator, config, &set->domain);
    set->domain.is_selective = validator != NULL;
    if (gf_tests_models(config)) {
        gf_models_init(&set->models, config, &set->channels, validator);
        validator = &set->models.validator;
    }
    size_t builds = config->reference.build_count ? config->reference.build_count : 1;
    for (size_t i = 0; i < builds; i++) {
        set->references[i] = gf_has_reference(config)
                                 ? executor_of(set, &config->reference, i)
                                 : gf_stand_in_executor(&set->stand_in, config->remarks.s);
        set->stand_in.has_properties = config->subject.is_model;
        set->references[i].id = GF_REFERENCE_ID;
        set->references[i].validator = validator;
    }
    set->test = gf_test_of(&set->domain, NULL);
    choose_references(set, builds, !config->reference.is_model);
    if (config->reference.is_model)
        gf_filter_moves_by(&set->models, set->test.reference, &set->domain);
    set->test.time_limit = config->resources.time_limit;
    set->test.remarks = config->remarks.s;
    if (gf_is_given(&config->reference) || !gf_has_reference(config))
        set->test.comparator.reference_name = set->test.reference->name;
    set->test.comparator.checker = gf_checker_of(&set->checker, config);
    set->test.comparator.tolerance = strtod(config->tolerance.s, NULL);
}

/* The builds of one subject stand together, and the one that ships is the last. */
static void link_shipped_builds(const gf_test *test) {
    for (size_t i = test->subject_count; i-- > 1;) {
        gf_executor *later = &test->subjects[i];
        if (later[-1].id == later->id)
            later[-1].shipped = later->shipped ? later->shipped : later;
    }
}

/* A model's other items and properties are still compared, in the steps that follow too. */
static void add_ignored(gf_executor_set *set) {
    const gf_config *config = set->config;
    gf_name of_an_item = gf_namef("mismatch of %s: ", gf_code_name(&config->subject));
    gf_name of_a_property = gf_namef("property of %s: ", gf_code_name(&config->subject));
    for (size_t i = 0; i < config->ignored.count; i++) {
        const char *signature = config->ignored.items[i];
        if (gf_tests_models(config) && gf_starts_with(signature, of_a_property.s))
            gf_list_addf(&set->ignored_items, GF_IGNORED_PROPERTY "%s",
                         signature + strlen(of_a_property.s));
        if (gf_tests_models(config) && gf_starts_with(signature, of_an_item.s))
            gf_list_add(&set->ignored_items, signature + strlen(of_an_item.s));
        else
            gf_list_add(&set->ignored, signature);
    }
    set->test.ignored = set->ignored.count > 0 ? &set->ignored : NULL;
    set->test.comparator.ignored_items = set->models.ignored_items = &set->ignored_items;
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
    if (config->subject.is_model && !gf_exists(config->subject.builds->plain.items[GF_WORD_HOST]))
        return gf_fail(error, "%s: is missing; models need a gridfuzz that clang has built",
                       config->subject.builds->plain.items[GF_WORD_HOST]);
    add_reference(set);
    add_ignored(set);
    /* A program that agrees with the reference has the reference's properties. */
    set->test.symmetries = config->described ? config->described->symmetries : 0;
    set->test.properties =
        gf_tests_own_code(config) || set->test.symmetries ? GF_ALL_PROPERTIES : GF_NO_PROPERTIES;
    for (size_t i = 0; gf_is_given(&config->subject) && i < config->subject.build_count; i++)
        add_subject(set, executor_of(set, &config->subject, i));
    if (config->subject.kind == GF_OWN && config->sim->implementations &&
        !add_implementations(set, error))
        return false;
    link_shipped_builds(&set->test);
    if (config->subject.is_model && !config->reference.is_model)
        gf_filter_moves_by(&set->models, &set->test.subjects[set->test.subject_count - 1],
                           &set->domain);
    gf_list_add_all(&set->not_run, &config->not_run);

    return true;
}

void gf_executor_set_free(gf_executor_set *set) {
    gf_solvers_free(&set->solvers);
    for (size_t i = 0; i < GF_MAX_BUILDS; i++) {
        gf_program_free(&set->subject_programs[i]);
        gf_program_free(&set->reference_programs[i]);
    }
    gf_models_free(&set->models);
    gf_host_channels_free(&set->channels);
    gf_validator_program_free(&set->validator);
    gf_checker_program_free(&set->checker);
    gf_generator_program_free(&set->generator);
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
    if (id == GF_REFERENCE_ID && test.sanitized_reference) {
        test = gf_narrow(&test, test.sanitized_reference, GF_PASS);
        test.properties = set->test.properties;
        return test;
    }
    test.subject_count = 0;
    for (size_t i = 0; i < set->test.subject_count; i++)
        if (set->test.subjects[i].id == id && test.subject_count++ == 0)
            test.subjects += i;
    return test;
}

int gf_subject_id_named(const gf_config *config, const char *name) {
    const gf_implementation *implementations = config->sim->implementations;
    if (gf_is_given(&config->subject))
        return 0;
    for (int id = 0; implementations && implementations[id].name; id++)
        if (strcmp(implementations[id].name, name) == 0)
            return id;
    return GF_UNKNOWN_ID;
}

const char *gf_subject_name_in(const gf_config *config, int id) {
    return id >= 0 && gf_is_given(&config->subject) ? gf_code_name(&config->subject)
                                                    : gf_subject_name(config->sim, id);
}

void gf_executor_set_expect_pinned(gf_executor_set *set, bool has_pinned) {
    set->models.has_pinned_answer = has_pinned;
}

bool gf_executor_set_refuses(const gf_executor_set *set, const gf_case *c, gf_error *why) {
    gf_failure refusal;
    if (gf_legality_for(set->test.reference, &refusal, c) != GF_REFUSED)
        return false;
    gf_set_error(why, "%s", refusal.summary);
    return true;
}

bool gf_executor_set_admit(gf_executor_set *set, const gf_case *c) {
    if (gf_contains(&set->domain, c))
        return true;
    return gf_tests_own_code(set->config) && set->config->limits.size == 0 &&
           gf_file_domain(&set->domain, set->config->sim, GF_UNHEEDED);
}
