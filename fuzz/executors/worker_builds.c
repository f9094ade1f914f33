#include "executors/worker_builds.h"

#include "compare/remarks.h"
#include "executors/build/build.h"
#include "loop/environment.h"
#include "system/install.h"

#include <stdlib.h>
#include <string.h>

/* The loop has the reference as it ships, so only a subject needs the sanitizers' runtime. */
static const char *host_of_models(const gf_config *config) {
    return config->subject.builds->is_instrumented ? "asan" : "optimized";
}

/* An interpreter is a process of its own. */
static bool can_share(const gf_config *config) {
    return gf_tests_models(config) &&
           (!config->subject.is_model || config->subject.builds->is_native) &&
           (!config->reference.is_model || config->reference.builds->is_native);
}

/* Each build of a simulation's own solvers is a program, so no process can hold them all. */
gf_worker_build gf_whole_worker_build(const gf_config *config) {
    return (gf_worker_build){.name = gf_tests_models(config) ? "model" : "program",
                             .host = can_share(config) ? host_of_models(config) : NULL,
                             .is_quick = gf_tests_models(config)};
}

size_t gf_list_worker_builds(gf_worker_build builds[GF_MOST_WORKER_BUILDS],
                             const gf_config *config) {
    size_t count = 0;
    for (size_t i = 0; gf_tests_own_code(config) && i < GF_COUNT(gf_builds); i++)
        if (gf_exists(gf_host_path(gf_builds[i]).s))
            builds[count++] = (gf_worker_build){.name = gf_builds[i], .host = gf_builds[i]};
    if (count > 0)
        return count;
    builds[0] = gf_whole_worker_build(config);
    builds[1] = (gf_worker_build){"comparisons", builds[0].host, .compares = true};
    return config->subject.builds->is_instrumented && can_share(config) == gf_tests_models(config)
               ? 2
               : 1;
}

/* It is built only once it is needed. Without it, the subject runs as in any other host. */
static void add_comparing_module(gf_list *environment, const gf_config *config) {
    const gf_code *code = &config->subject;
    GF_AUTO(gf_executable) build = {0};
    gf_error why;
    gf_build subject = gf_build_of_subject(config);
    if (gf_language_of(code)->build_comparing(&build, &subject, &why))
        gf_list_addf(environment, GF_ENV_COMPARES "=%s", build.plain.items[GF_WORD_MODULE]);
    else
        gf_remark(config->remarks.s, "comparisons were not traced: %s", why.message);
}

void gf_ready_loop_host(gf_host *host, const gf_config *config, gf_worker_build build) {
    gf_list_add(&host->command, gf_host_path(build.host).s);
    if (gf_tests_own_code(config))
        gf_list_add(&host->command, config->sim->name);
    gf_list_add(&host->command, GF_SERVE_LOOP);
    host->file_limit = config->resources.output;
    if (build.compares)
        add_comparing_module(&host->environment, config);
}

gf_executor *gf_executor_at(const gf_executor_set *set, gf_worker_build build, int place) {
    const gf_test *test = &set->test;
    int at = GF_FIRST_SUBJECT;
    for (size_t i = 0; i < test->subject_count; i++)
        if ((gf_tests_models(set->config) ? !test->subjects[i].is_slow
                                          : strcmp(test->subjects[i].build, build.host) == 0) &&
            at++ == place)
            return &test->subjects[i];
    return place == GF_THE_REFERENCE ? test->reference : NULL;
}

gf_path gf_lone_target_path(const gf_config *config) {
    return gf_helper_path(gf_tests_own_code(config)
                              ? gf_pathf("libfuzzer-asan-%s", config->sim->name).s
                              : "libfuzzer-configured");
}

static gf_model_file file_of(const gf_executor_set *set, const gf_executor *executor,
                             const gf_executable *build) {
    return (gf_model_file){build->plain.items[GF_WORD_MODULE],
                           build->plain.items[GF_WORD_FOLDER],
                           executor->name,
                           executor->build,
                           .is_reference = executor->id == GF_REFERENCE_ID,
                           .is_instrumented = executor->is_instrumented,
                           .filters = set->domain.move_filter != NULL};
}

gf_test gf_load_what_can_share(gf_local_set *local, gf_executor_set *set,
                               gf_current_input *current) {
    const gf_config *config = set->config;
    const gf_code *reference = &config->reference;
    const char *comparing = getenv(GF_ENV_COMPARES);
    if (!can_share(config))
        return set->test;
    local->domain = set->domain;
    gf_open_local_set(local, current);
    if (reference->is_model)
        gf_add_model(local, file_of(set, set->test.reference,
                                    &reference->builds[reference->build_count - 1]));
    else
        local->reference = *set->test.reference;
    local->reference.validator = set->models.users_validator;
    for (size_t i = 0; i < set->test.subject_count; i++) {
        gf_model_file file = file_of(set, &set->test.subjects[i], &config->subject.builds[i]);
        file.traces_comparisons = comparing && i == 0;
        file.module = file.traces_comparisons ? comparing : file.module;
        if (set->test.subjects[i].is_slow) /* MSan and ASan cannot share a process */
            local->test.lacks_slow = true;
        else
            gf_add_model(local, file);
    }
    local->current->checks.tolerance = set->test.comparator.tolerance;
    local->test.symmetries = set->test.symmetries;
    local->test.properties = set->test.properties;
    local->test.comparator = set->test.comparator;
    return local->test;
}
