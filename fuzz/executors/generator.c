#include "executors/generator.h"

#include "compare/excerpt.h"
#include "input/reader.h"

enum { SECONDS_TO_MAKE = 30 };

static void run(gf_generator_program *p, uint32_t seed) {
    const gf_code *code = p->launcher.workspace.code;
    gf_list_free(&p->build.plain);
    gf_list_add_all(&p->build.plain, &code->builds[code->build_count - 1].plain);
    gf_list_addf(&p->build.plain, "%u", seed);
    do {
        gf_result_clear(&p->result);
        gf_launcher_run(&p->launcher, &p->result, GF_START_PLAIN);
        gf_supply_module(&p->supplies, &p->launcher, &p->result);
    } while (p->result.set_up_changed);
}

static bool make(gf_generator *self, gf_case *c, uint32_t seed, gf_error *error) {
    gf_generator_program *p = (gf_generator_program *)self;
    const char *name = gf_code_name(p->launcher.workspace.code);
    const gf_result *result = &p->result;
    run(p, seed);
    if (result->ending.kind != GF_PASS)
        return gf_fail(error, "the generator %s fails with seed %u (%.100s): %s", name, seed,
                       result->lacks.size > 0 ? result->lacks.data : result->ending.summary,
                       gf_last_words(result).s);
    const gf_text *printed = &result->outcome.answer;
    gf_lines lines;
    gf_error cause;
    gf_lines_of_memory(&lines, "its output", gf_string(printed), printed->size);
    bool ok = gf_read_case(c, &lines, p->domain, &cause);
    gf_lines_close(&lines);
    return ok || gf_fail(error, "the generator %s prints a bad case with seed %u: %s", name, seed,
                         cause.message);
}

gf_generator *gf_generator_of(gf_generator_program *p, const gf_config *config,
                              const gf_domain *domain) {
    const gf_code *code = &config->generator;
    if (!gf_is_given(code))
        return NULL;
    p->launcher = (gf_launcher){.build = &p->build,
                                .resources = gf_default_resources,
                                .workspace.code = code,
                                .seconds = SECONDS_TO_MAKE};
    p->generator = (gf_generator){make, .is_rarely_asked = gf_tests_models(config)};
    p->domain = domain;
    return &p->generator;
}

void gf_generator_program_free(gf_generator_program *p) {
    gf_launcher_free(&p->launcher);
    gf_supplies_free(&p->supplies);
    gf_result_free(&p->result);
    gf_list_free(&p->build.plain);
}
