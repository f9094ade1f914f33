#include "executors/mutants.h"

#include "executors/build/build.h"
#include "executors/build/own_code.h"
#include "system/confine.h"
#include "system/scratch.h"

#include <fcntl.h>
#include <sys/mman.h>

bool gf_can_mutate(const gf_code *code) {
    return gf_language_of(code) && gf_language_of(code)->build_mutable &&
           !gf_is_compiled_late(code);
}

static bool build(gf_executable *mutable, const gf_config *config, gf_error *error) {
    gf_build build = gf_build_of_subject(config);
    return gf_language_of(build.code)->build_mutable(mutable, &build, error);
}

void gf_prepare_mutants(const gf_config *config) {
    GF_AUTO(gf_executable) mutable = {0};
    build(&mutable, config, GF_UNHEEDED);
}

bool gf_mutants_open(gf_mutants *m, const gf_config *config, gf_error *error) {
    GF_AUTO(gf_executable) mutable = {0};
    return build(&mutable, config, error) && gf_mutants_open_build(m, config, &mutable, error);
}

bool gf_build_editable(gf_executable *editable, gf_path *list, const gf_config *config,
                       gf_error *error) {
    const gf_code *code = &config->subject;
    if (!gf_is_given(code))
        return gf_build_editable_host(editable, list, config->progress, error);
    if (!gf_can_mutate(code))
        return gf_fail(error,
                       "%s: only source in C, C++ or Python can be scored, and none that is "
                       "compiled as it runs",
                       gf_code_name(code));
    gf_build build = gf_build_of_subject(config);
    return gf_language_of(code)->build_editable(editable, list, &build, error);
}

bool gf_mutants_open_build(gf_mutants *m, const gf_config *config, const gf_executable *build,
                           gf_error *error) {
    if (!gf_scratch_folder(&m->folder, "mutants", error))
        return false;
    m->build =
        (gf_executable){.name = build->name, .reuse = build->reuse, .is_native = build->is_native};
    gf_list_add_all(&m->build.plain, &build->plain);
    gf_list_add_all(&m->build.warm, &build->warm);
    gf_list_add_all(&m->build.environment, &build->environment);
    gf_path path = gf_join(m->folder.s, "mutation");
    int file = open(path.s, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return gf_fail_errno(error, "write", path.s);
    m->shared = gf_shared_memory(file, sizeof *m->shared);
    gf_close(&file);
    gf_list_addf(&m->build.environment, GF_ENV_MUTATION "=%s", path.s);
    m->scratch = gf_parent(m->folder.s);
    m->is_confined = gf_can_confine();
    m->build.only_writable = m->is_confined ? m->scratch.s : NULL;
    m->config = *config;
    m->config.remarks = gf_join(m->folder.s, "remarks"); /* what mutants do is no news */
    m->config.subject.builds[0] = m->build;
    m->config.subject.build_count = 1;
    if (!gf_executor_set_open(&m->set, &m->config, error))
        return false;
    for (size_t i = 0; i < m->set.test.subject_count; i++)
        m->set.test.subjects[i].validator = NULL; /* it gets only cases that have been run */
    return true;
}

void gf_choose_mutant(gf_mutants *m, gf_mutant mutant, uint64_t most_steps) {
    for (size_t i = 0; i < gf_count_reached(m); i++)
        *gf_reached_point(m, i) = (struct gf_reached_point){0};
    m->shared->reached_count = 0;
    m->shared->point = mutant.point;
    m->shared->change = mutant.change;
    m->shared->steps = 0;
    m->shared->most_steps = most_steps;
}

bool gf_run_mutant(gf_mutants *m, gf_mutant mutant, const gf_case *c, uint64_t most_steps) {
    gf_choose_mutant(m, mutant, most_steps);
    gf_execute(m->set.test.subjects, &m->result, c,
               mutant.change == GF_UNCHANGED ? GF_RUN_WARM : GF_RUN_SHORT);
    return m->result.ending.kind == GF_PASS;
}

void gf_mutants_free(gf_mutants *m) {
    gf_executor_set_free(&m->set);
    gf_executable_free(&m->build);
    gf_result_free(&m->result);
    if (m->shared)
        munmap(m->shared, sizeof *m->shared);
    if (*m->folder.s)
        gf_remove_tree(m->folder.s);
}
