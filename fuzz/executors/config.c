#include "executors/config.h"

#include "compare/remarks.h"
#include "compare/signature.h"
#include "description/code_keys.h"
#include "executors/build/build.h"
#include "executors/build/revision.h"
#include "executors/build/snapshot.h"
#include "executors/host.h"
#include "executors/models/call_glue.h"
#include "executors/models/contract.h"
#include "executors/sanitizers.h"
#include "input/registry.h"
#include "support/suggest.h"
#include "support/tree.h"
#include "system/cpu.h"
#include "system/environment.h"
#include "system/install.h"
#include "system/scratch.h"

void gf_config_use(gf_config *config, const gf_simulation *sim) {
    config->sim = sim;
    config->sim_name = gf_namef("%s", sim->name);
}

static bool use_description(gf_config *config, gf_description *description) {
    if (!description)
        return false;
    config->described = description;
    gf_text_truncate(&config->description, 0);
    /* The configuration has the code in its own way, so that a new subject renames no other's
     * target. */
    gf_dump_without_code(&config->description, description);
    gf_config_use(config, &description->sim);
    return true;
}

bool gf_config_choose(gf_config *config, const char *sim, gf_error *error) {
    if (gf_registered_named(sim)) {
        gf_config_use(config, gf_registered_named(sim));
        return true;
    }
    if (gf_names_description(sim))
        return use_description(config, gf_description_read(sim, error));
    GF_AUTO(gf_list) known = {0};
    for (size_t i = 0; gf_registered(i); i++)
        gf_list_add(&known, gf_registered(i)->name);
    return gf_fail_unknown(error, "simulation", sim, &known);
}

bool gf_config_resolve(gf_config *config, gf_error *error) {
    if (config->sim)
        return true;
    if (config->description.size == 0)
        return gf_config_choose(config, config->sim_name.s, error);
    return use_description(
        config, gf_description_parse(config->description.data, config->sim_name.s, error));
}

static int64_t unless_default(int64_t given, int64_t by_default, int64_t other) {
    return given && given != by_default ? given : other;
}

bool gf_config_complete(gf_config *config, const gf_config *other, gf_error *error) {
    if (!config->sim) {
        config->sim_name = other->sim_name;
        gf_text_copy(&config->description, &other->description);
    }
    if (config->subject.kind == GF_OWN)
        gf_code_copy(&config->subject, &other->subject);
    if (config->reference.kind == GF_OWN)
        gf_code_copy(&config->reference, &other->reference);
    if (config->validator.kind == GF_OWN)
        gf_code_copy(&config->validator, &other->validator);
    if (config->generator.kind == GF_OWN)
        gf_code_copy(&config->generator, &other->generator);
    if (config->checker.kind == GF_OWN && !*config->tolerance.s) {
        gf_code_copy(&config->checker, &other->checker);
        config->tolerance = other->tolerance;
    }
    if (config->flags.count == 0 && !config->has_flags)
        gf_list_add_all(&config->flags, &other->flags);
    if (config->limits.size == 0)
        gf_text_copy(&config->limits, &other->limits);
    config->progress = config->progress ? config->progress : other->progress;
    config->rules = config->rules ? config->rules : other->rules;
    gf_resource_limits *ours = &config->resources;
    const gf_resource_limits *theirs = &other->resources;
    ours->seconds = ours->seconds > 0 ? ours->seconds : theirs->seconds;
    ours->time_limit = ours->time_limit > 0 ? ours->time_limit : theirs->time_limit;
    ours->memory = unless_default(ours->memory, gf_default_resources.memory, theirs->memory);
    ours->output = unless_default(ours->output, gf_default_resources.output, theirs->output);
    return gf_config_resolve(config, error);
}

static bool ready_call(const gf_config *config, gf_code *code, gf_error *error) {
    bool is_of_subject = code == &config->subject || *code->commit.s;
    return !code->call || code->build_count > 0 ||
           gf_write_call_glue(code, config->sim,
                              is_of_subject ? gf_namef("subjects.%s", config->subject.label.s).s
                                            : "reference",
                              error);
}

static bool ready_code(const gf_config *config, gf_code *code, gf_error *error) {
    for (size_t i = 0; i < code->needs.count; i++)
        if (!gf_cpu_has(code->needs.items[i]))
            return gf_fail(error, "%s: needs %s, which this CPU lacks", gf_code_name(code),
                           code->needs.items[i]);
    gf_list_free(&code->all_flags);
    gf_list_add_all(&code->all_flags, &config->flags);
    /* They may well judge by assert(). */
    if ((code == &config->validator || code == &config->checker) && config->flags.count > 0)
        gf_list_add(&code->all_flags, "-UNDEBUG");
    gf_list_add_all(&code->all_flags, &code->flags);
    code->is_subject = code == &config->subject;
    if (config->described && (code == &config->subject || code == &config->reference))
        code->description = config->description.data;
    code->has_typed_grids = config->sim->shape.layout && config->sim->shape.layout->is_typed;
    for (size_t i = 0; config->rules && i < config->rules->count; i++) {
        const gf_ignore_rule *rule = &config->rules->items[i];
        if (*rule->check && strcmp(rule->sim, config->sim_name.s) == 0)
            gf_list_addf(&code->unchecked, "%s %s %s", rule->check,
                         gf_function_of_report(rule->summary).s, gf_normal(rule->file).s);
    }
    return ready_call(config, code, error);
}

static bool has_settings_for_code(const gf_config *config) {
    return config->validator.kind != GF_OWN || config->checker.kind != GF_OWN ||
           config->generator.kind != GF_OWN || config->flags.count > 0 || *config->tolerance.s;
}

static bool has_code_to_build(const gf_config *config, gf_error *error) {
    if (!gf_has_reference(config) && config->subject.kind == GF_OWN)
        return gf_fail(error, "%s: a described simulation needs --reference FILE",
                       config->sim->name);
    if (gf_tests_own_code(config) && has_settings_for_code(config))
        return gf_fail(error, "--flags, --generator, --validator, --checker and --tolerance are "
                              "for code of your own, and none is given");
    return true;
}

/* Flags that only say where headers lie have had their effect on the files. */
static gf_list other_flags(const gf_code *code) {
    gf_list flags = {0};
    for (size_t i = 0; i < code->all_flags.count; i++)
        if (!gf_starts_with(code->all_flags.items[i], "-I"))
            gf_list_add(&flags, code->all_flags.items[i]);
    return flags;
}

/* A script's modules are not known yet, but those of one folder are the same. */
static bool is_a_copy(const gf_code *subject, const gf_code *reference) {
    GF_AUTO(gf_list) ours = other_flags(subject);
    GF_AUTO(gf_list) theirs = other_flags(reference);
    return subject->kind == reference->kind && gf_have_same_call(subject, reference) &&
           gf_language_of(subject) &&
           (subject->builds->is_native || strcmp(subject->folder.s, reference->folder.s) == 0) &&
           gf_list_equal(&ours, &theirs) && gf_have_same_files(subject, reference);
}

static void remark_on_allowed_errors(const gf_config *config) {
    const gf_layout *layout = config->sim->shape.layout;
    for (int i = 0; layout && i < layout->array_count; i++) {
        const gf_allowed_error *allowed = &layout->arrays[i].allowed;
        GF_AUTO(gf_text) ways = {0};
        if (allowed->absolute > 0)
            gf_text_printf(&ways, ", or %g", allowed->absolute);
        if (allowed->ulps > 0)
            gf_text_printf(&ways, ", or %llu ulp%s", (unsigned long long)allowed->ulps,
                           gf_plural(allowed->ulps));
        if (allowed->relative > 0)
            gf_text_printf(&ways, ", or a relative error of %g", allowed->relative);
        if (ways.size > 0)
            gf_remark(config->remarks.s, "%s had only to agree within%s", layout->arrays[i].name,
                      ways.data + strlen(", or"));
    }
}

static void remark_on_config(const gf_config *config) {
    const char *remarks = config->remarks.s;
    const gf_code *subject = &config->subject;
    for (size_t i = 0; i < subject->notes.count; i++)
        gf_remark(remarks, "%s %s", gf_code_name(subject), subject->notes.items[i]);
    for (size_t i = 0; *config->reference.commit.s && i < config->reference.notes.count; i++)
        gf_remark(remarks, "%s %s", gf_code_name(&config->reference),
                  config->reference.notes.items[i]);
    if (subject->kind != GF_OWN && gf_list_equal(&subject->words, &config->reference.words) &&
        gf_list_equal(&subject->flags, &config->reference.flags) &&
        gf_have_same_call(subject, &config->reference))
        gf_remark(remarks, "%s is the reference itself", gf_code_name(subject));
    else if (is_a_copy(subject, &config->reference))
        gf_remark(remarks, "%s has the same code as the reference, so their agreement shows little",
                  gf_code_name(subject));
    if (strtod(config->tolerance.s, NULL) > 0)
        gf_remark(remarks, "numbers had only to agree within %s", config->tolerance.s);
    remark_on_allowed_errors(config);
    if (config->checker.kind != GF_OWN && !gf_has_reference(config))
        gf_remark(remarks,
                  "without a reference, the checker judges only cases that have a .out file");
}

static bool was_built_from(const gf_code *code, const char *file) {
    return *code->snapshot.s && gf_exists(gf_snapshot_path(code, gf_normal(file).s).s);
}

static void take_rules(gf_config *config) {
    gf_name of_subject = gf_namef(" of %s", gf_code_name(&config->subject));
    for (size_t i = 0; config->rules && i < config->rules->count; i++) {
        const gf_ignore_rule *rule = &config->rules->items[i];
        bool applies = *rule->check ? was_built_from(&config->subject, rule->file) ||
                                          was_built_from(&config->reference, rule->file)
                                    : strstr(rule->signature, of_subject.s) != NULL;
        if (!applies || strcmp(rule->sim, config->sim_name.s) != 0)
            continue;
        GF_AUTO(gf_text) scope = gf_scope_of_rule(rule);
        gf_remark(config->remarks.s, "ignored, as of %s: %s (%s)", rule->finding, scope.data,
                  rule->reason);
        for (size_t k = 0; k < rule->cases.count; k++)
            gf_list_addf(&config->ignored, "%s" GF_ON_CASE "%s", rule->signature,
                         rule->cases.items[k]);
        GF_AUTO(gf_text) of_check = gf_rule_of_check(rule->check, rule->summary, rule->file);
        if (*rule->check && !config->subject.skips_checks)
            gf_list_add(&config->ignored, of_check.data);
        if (*rule->signature && !gf_is_ignored_by_case(rule->signature, rule->summary))
            gf_list_add(&config->ignored, rule->signature);
    }
}

static bool has_sanitizer(const gf_code *code) {
    return code->builds->is_native && code->builds->is_instrumented;
}

/* With fixed addresses, one that cannot start fails every time, and says so when it is run. */
static bool check_sanitizers(const gf_config *config, gf_error *error) {
    static bool has_started;
    gf_path host = gf_host_path("asan");
    bool uses_one = gf_tests_own_code(config) || gf_tests_models(config) ||
                    has_sanitizer(&config->subject) || has_sanitizer(&config->reference) ||
                    has_sanitizer(&config->validator) || has_sanitizer(&config->checker);
    if (has_started || !uses_one || gf_can_fix_addresses() || !gf_exists(host.s))
        return true;
    has_started = gf_sanitizer_starts(host.s, error);
    return has_started;
}

/* A reference that is an older commit goes by what its subject was built from, so it comes later.
 */
static bool build_codes(gf_config *configs, size_t count, gf_error *error) {
    enum { ROLES = 5 };
    gf_build_plan plan = {configs->described ? NULL : configs->sim->name, configs->resources.memory,
                          configs->progress};
    gf_code **codes = gf_alloc(count * ROLES * sizeof(gf_code *));
    size_t taken = 0;
    bool ok = true;
    for (gf_config *config = configs; ok && config < configs + count; config++) {
        gf_code *own[ROLES] = {&config->reference, &config->subject, &config->validator,
                               &config->checker, &config->generator};
        ok = gf_check_calls(&config->reference, &config->subject, error);
        for (size_t i = own[0]->kind == GF_REVISION; ok && i < ROLES; i++) {
            codes[taken++] = own[i];
            ok = ready_code(config, own[i], error);
        }
    }
    ok = ok && gf_build_codes(codes, taken, plan, error);
    taken = 0;
    for (gf_config *config = configs; ok && config < configs + count; config++) {
        if (config->reference.kind != GF_REVISION)
            continue;
        codes[taken++] = &config->reference;
        ok = gf_take_from_revision(&config->reference, &config->subject, error) &&
             ready_call(config, &config->reference, error);
    }
    ok = ok && gf_build_codes(codes, taken, plan, error);
    for (size_t i = 0; ok && i < taken; i++)
        ok = gf_check_is_of_revision(codes[i], error);
    free(codes);
    return ok;
}

static bool build_all(gf_config *configs, size_t count, gf_error *error) {
    if (configs->checker.kind != GF_OWN && *configs->tolerance.s)
        return gf_fail(error, "give a checker or a tolerance, not both: a checker decides alone");
    bool ok = build_codes(configs, count, error);
    for (gf_config *config = configs; ok && config < configs + count; config++) {
        gf_path folder;
        if (!gf_scratch_folder(&folder, "run", error) || !check_sanitizers(config, error) ||
            !gf_check_models(&config->reference, &config->subject, config->sim,
                             config->checker.kind != GF_OWN, error))
            return false;
        if (config->resources.time_limit > 0 &&
            (config->subject.kind == GF_OWN || config->subject.is_model))
            return gf_fail(error, "--time-limit is for a program of your own");
        if (config->described && config->described->symmetries && gf_has_given_code(config) &&
            !gf_tests_models(config))
            return gf_fail(error, "%s: symmetries: are for a model, whose views have grids",
                           config->sim_name.s);
        config->remarks = gf_join(folder.s, "remarks");
        remark_on_config(config);
        take_rules(config);
    }
    return ok;
}

bool gf_configs_build(gf_config *configs, size_t count, gf_error *error) {
    return has_code_to_build(configs, error) && build_all(configs, count, error);
}

bool gf_config_build(gf_config *config, gf_error *error) {
    return gf_configs_build(config, 1, error);
}

bool gf_config_build_code(gf_config *config, gf_error *error) {
    return build_all(config, 1, error);
}

bool gf_config_for(gf_config *config, const gf_config *given, const gf_simulation *sim,
                   gf_error *error) {
    gf_domain domain;
    if (!given->sim)
        gf_config_use(config, sim);
    return gf_config_complete(config, given, error) && gf_config_domain(&domain, config, error) &&
           gf_config_build(config, error);
}

bool gf_config_domain(gf_domain *domain, const gf_config *config, gf_error *error) {
    return gf_domain_init(domain, config->sim,
                          gf_tests_own_code(config) ? GF_SCOPE_OWN : GF_SCOPE_JUDGE,
                          gf_string(&config->limits), error);
}

bool gf_file_domain(gf_domain *domain, const gf_simulation *sim, gf_error *error) {
    return gf_domain_init(domain, sim, GF_SCOPE_FILE, NULL, error);
}

/* 0 if there are none, as in the first release. */
static uint64_t hash_of_settings(const gf_config *config) {
    const gf_list *lists[] = {&config->flags, &config->subject.flags, &config->reference.flags};
    GF_AUTO(gf_text) text = gf_textf("%s", config->tolerance.s);
    for (size_t i = 0; i < GF_COUNT(lists); i++)
        for (size_t k = 0; k < lists[i]->count; k++)
            gf_text_printf(&text, "\n%zu %s", i, lists[i]->items[k]);
    return (text.size > 0 ? gf_hash(text.data, text.size) : 0) + 5 * gf_code_hash(&config->checker);
}

uint64_t gf_config_code_hash(const gf_config *config) {
    if (!gf_tests_own_code(config))
        return gf_code_hash(&config->subject) + 3 * gf_code_hash(&config->reference) +
               hash_of_settings(config);
    gf_text host = {0};
    gf_read_file(&host, gf_host_path("optimized").s, GF_UNHEEDED);
    uint64_t hash = gf_hash(gf_string(&host), host.size);
    gf_text_free(&host);
    return hash;
}

uint64_t gf_hash_of_side(const gf_config *config, bool of_reference) {
    const gf_code *code = of_reference ? &config->reference : &config->subject;
    GF_AUTO(gf_text) text = gf_textf("%llx", (unsigned long long)gf_code_hash(code));
    for (size_t i = 0; i < code->all_flags.count; i++)
        gf_text_printf(&text, "\n%s", code->all_flags.items[i]);
    return gf_is_given(code) ? gf_hash(text.data, text.size) : 0;
}

void gf_config_free(gf_config *config) {
    gf_description_free(config->described);
    gf_text_free(&config->description);
    gf_code_free(&config->subject);
    gf_code_free(&config->reference);
    gf_code_free(&config->validator);
    gf_code_free(&config->checker);
    gf_code_free(&config->generator);
    gf_list_free(&config->flags);
    gf_list_free(&config->not_run);
    gf_list_free(&config->ignored);
    gf_text_free(&config->limits);
    *config = (gf_config){0};
}
