#include "executors/config.h"

#include "compare/remarks.h"
#include "description/code_keys.h"
#include "executors/build/build.h"
#include "executors/build/snapshot.h"
#include "executors/models/contract.h"
#include "executors/probe.h"
#include "executors/sanitizers.h"
#include "host/cpu.h"
#include "host/environment.h"
#include "host/scratch.h"
#include "input/registry.h"
#include "support/suggest.h"
#include "support/tree.h"

void gf_setup_use(gf_setup *setup, const gf_simulation *sim) {
    setup->sim = sim;
    setup->sim_name = gf_namef("%s", sim->name);
}

static bool use_description(gf_setup *setup, gf_description *description) {
    if (!description)
        return false;
    setup->described = description;
    gf_text_truncate(&setup->description, 0);
    /* The set-up has the code in its own way, so that a new subject renames no other's target. */
    gf_dump_without_code(&setup->description, description);
    gf_setup_use(setup, &description->sim);
    return true;
}

bool gf_setup_choose(gf_setup *setup, const char *sim, gf_error *error) {
    if (gf_registered_named(sim)) {
        gf_setup_use(setup, gf_registered_named(sim));
        return true;
    }
    if (gf_names_description(sim))
        return use_description(setup, gf_description_read(sim, error));
    GF_AUTO(gf_list) known = {0};
    for (size_t i = 0; gf_registered(i); i++)
        gf_list_add(&known, gf_registered(i)->name);
    return gf_fail_unknown(error, "simulation", sim, &known);
}

bool gf_setup_resolve(gf_setup *setup, gf_error *error) {
    if (setup->sim)
        return true;
    if (setup->description.size == 0)
        return gf_setup_choose(setup, setup->sim_name.s, error);
    return use_description(setup,
                           gf_description_parse(setup->description.data, setup->sim_name.s, error));
}

static int64_t unless_default(int64_t given, int64_t by_default, int64_t other) {
    return given && given != by_default ? given : other;
}

bool gf_setup_complete(gf_setup *setup, const gf_setup *other, gf_error *error) {
    if (!setup->sim) {
        setup->sim_name = other->sim_name;
        gf_text_copy(&setup->description, &other->description);
    }
    if (setup->subject.kind == GF_OWN)
        gf_code_copy(&setup->subject, &other->subject);
    if (setup->reference.kind == GF_OWN)
        gf_code_copy(&setup->reference, &other->reference);
    if (setup->validator.kind == GF_OWN)
        gf_code_copy(&setup->validator, &other->validator);
    if (setup->checker.kind == GF_OWN && !*setup->tolerance.s) {
        gf_code_copy(&setup->checker, &other->checker);
        setup->tolerance = other->tolerance;
    }
    if (setup->flags.count == 0 && !setup->has_flags)
        gf_list_add_all(&setup->flags, &other->flags);
    if (setup->limits.size == 0)
        gf_text_copy(&setup->limits, &other->limits);
    setup->progress = setup->progress ? setup->progress : other->progress;
    setup->rules = setup->rules ? setup->rules : other->rules;
    gf_resource_limits *ours = &setup->resources;
    const gf_resource_limits *theirs = &other->resources;
    ours->seconds = ours->seconds > 0 ? ours->seconds : theirs->seconds;
    ours->time_limit = ours->time_limit > 0 ? ours->time_limit : theirs->time_limit;
    ours->memory = unless_default(ours->memory, gf_default_resources.memory, theirs->memory);
    ours->output = unless_default(ours->output, gf_default_resources.output, theirs->output);
    return gf_setup_resolve(setup, error);
}

static bool ready_code(const gf_setup *setup, gf_code *code, gf_error *error) {
    for (size_t i = 0; i < code->needs.count; i++)
        if (!gf_cpu_has(code->needs.items[i]))
            return gf_fail(error, "%s: needs %s, which this CPU lacks", gf_code_name(code),
                           code->needs.items[i]);
    gf_list_free(&code->all_flags);
    gf_list_add_all(&code->all_flags, &setup->flags);
    /* They may well judge by assert(). */
    if ((code == &setup->validator || code == &setup->checker) && setup->flags.count > 0)
        gf_list_add(&code->all_flags, "-UNDEBUG");
    gf_list_add_all(&code->all_flags, &code->flags);
    if (setup->described && (code == &setup->subject || code == &setup->reference))
        code->description = setup->description.data;
    for (size_t i = 0; setup->rules && i < setup->rules->count; i++) {
        const gf_ignore_rule *rule = &setup->rules->items[i];
        if (*rule->check && strcmp(rule->sim, setup->sim_name.s) == 0)
            gf_list_addf(&code->unchecked, "%s %s", rule->check, gf_normal(rule->file).s);
    }
    code->needs_no_sanitizer = code == &setup->reference;
    return true;
}

static bool has_settings_for_code(const gf_setup *setup) {
    return setup->validator.kind != GF_OWN || setup->checker.kind != GF_OWN ||
           setup->flags.count > 0 || *setup->tolerance.s;
}

static bool has_code_to_build(const gf_setup *setup, gf_error *error) {
    if (!gf_has_reference(setup) && setup->subject.kind == GF_OWN)
        return gf_fail(error, "%s: a described simulation needs --reference FILE",
                       setup->sim->name);
    if (gf_tests_own_code(setup) && has_settings_for_code(setup))
        return gf_fail(error, "--flags, --validator, --checker and --tolerance are for code of "
                              "your own, and none is given");
    return true;
}

static void remark_on_setup(const gf_setup *setup) {
    const char *remarks = setup->remarks.s;
    const gf_code *subject = &setup->subject;
    for (size_t i = 0; i < subject->notes.count; i++)
        gf_remark(remarks, "%s %s", gf_code_name(subject), subject->notes.items[i]);
    if (subject->kind != GF_OWN && gf_list_equal(&subject->words, &setup->reference.words) &&
        gf_list_equal(&subject->flags, &setup->reference.flags))
        gf_remark(remarks, "%s is the reference itself", gf_code_name(subject));
    if (strtod(setup->tolerance.s, NULL) > 0)
        gf_remark(remarks, "numbers had only to agree within %s", setup->tolerance.s);
    if (setup->checker.kind != GF_OWN && !gf_has_reference(setup))
        gf_remark(remarks,
                  "without a reference, the checker judges only cases that have a .out file");
}

static bool was_built_from(const gf_code *code, const char *file) {
    return *code->snapshot.s && gf_exists(gf_snapshot_path(code, gf_normal(file).s).s);
}

static void take_rules(gf_setup *setup) {
    gf_name of_subject = gf_namef(" of %s", gf_code_name(&setup->subject));
    for (size_t i = 0; setup->rules && i < setup->rules->count; i++) {
        const gf_ignore_rule *rule = &setup->rules->items[i];
        bool applies = *rule->check ? was_built_from(&setup->subject, rule->file) ||
                                          was_built_from(&setup->reference, rule->file)
                                    : strstr(rule->signature, of_subject.s) != NULL;
        if (!applies || strcmp(rule->sim, setup->sim_name.s) != 0)
            continue;
        GF_AUTO(gf_text) scope = gf_scope_of_rule(rule);
        gf_remark(setup->remarks.s, "ignored, as of %s: %s (%s)", rule->finding, scope.data,
                  rule->reason);
        if (*rule->signature)
            gf_list_add(&setup->ignored, rule->signature);
    }
}

static bool has_sanitizer(const gf_code *code) {
    return code->builds->is_native && code->builds->is_instrumented;
}

/* With fixed addresses, one that cannot start fails every time, and says so when it is run. */
static bool check_sanitizers(const gf_setup *setup, gf_error *error) {
    static bool has_started;
    gf_path probe = gf_probe_path("asan");
    bool uses_one = gf_runs_in_process(setup) || has_sanitizer(&setup->subject) ||
                    has_sanitizer(&setup->reference) || has_sanitizer(&setup->validator) ||
                    has_sanitizer(&setup->checker);
    if (has_started || !uses_one || gf_can_fix_addresses() || !gf_exists(probe.s))
        return true;
    has_started = gf_sanitizer_starts(probe.s, error);
    return has_started;
}

static bool build_all(gf_setup *setups, size_t count, gf_error *error) {
    if (setups->checker.kind != GF_OWN && *setups->tolerance.s)
        return gf_fail(error, "give a checker or a tolerance, not both: a checker decides alone");
    enum { ROLES = 4 };
    gf_code **codes = gf_alloc(count * ROLES * sizeof(gf_code *));
    size_t code_count = 0;
    bool ok = true;
    for (gf_setup *setup = setups; ok && setup < setups + count; setup++) {
        gf_code *own[ROLES] = {&setup->reference, &setup->subject, &setup->validator,
                               &setup->checker};
        for (size_t i = 0; ok && i < ROLES; i++) {
            codes[code_count++] = own[i];
            ok = ready_code(setup, own[i], error);
        }
    }
    gf_build_plan plan = {setups->described ? NULL : setups->sim->name, setups->resources.memory,
                          setups->progress};
    ok = ok && gf_build_codes(codes, code_count, plan, error);
    free(codes);
    for (gf_setup *setup = setups; ok && setup < setups + count; setup++) {
        gf_path folder;
        if (!gf_scratch_folder(&folder, "run", error) || !check_sanitizers(setup, error) ||
            !gf_check_models(&setup->reference, &setup->subject, setup->sim,
                             setup->checker.kind != GF_OWN, error))
            return false;
        if (setup->resources.time_limit > 0 &&
            (setup->subject.kind == GF_OWN || setup->subject.is_model))
            return gf_fail(error, "--time-limit is for a program of your own");
        setup->remarks = gf_join(folder.s, "remarks");
        remark_on_setup(setup);
        take_rules(setup);
    }
    return ok;
}

bool gf_setups_build(gf_setup *setups, size_t count, gf_error *error) {
    return has_code_to_build(setups, error) && build_all(setups, count, error);
}

bool gf_setup_build(gf_setup *setup, gf_error *error) {
    return gf_setups_build(setup, 1, error);
}

bool gf_setup_build_code(gf_setup *setup, gf_error *error) {
    return build_all(setup, 1, error);
}

bool gf_setup_for(gf_setup *setup, const gf_setup *given, const gf_simulation *sim,
                  gf_error *error) {
    gf_domain domain;
    if (!given->sim)
        gf_setup_use(setup, sim);
    return gf_setup_complete(setup, given, error) && gf_setup_domain(&domain, setup, error) &&
           gf_setup_build(setup, error);
}

bool gf_setup_domain(gf_domain *domain, const gf_setup *setup, gf_error *error) {
    return gf_domain_init(domain, setup->sim,
                          gf_tests_own_code(setup) ? GF_SCOPE_OWN : GF_SCOPE_JUDGE,
                          gf_string(&setup->limits), error);
}

bool gf_file_domain(gf_domain *domain, const gf_simulation *sim, gf_error *error) {
    return gf_domain_init(domain, sim, GF_SCOPE_FILE, NULL, error);
}

/* 0 if there are none, as in the first release. */
static uint64_t hash_of_settings(const gf_setup *setup) {
    const gf_list *lists[] = {&setup->flags, &setup->subject.flags, &setup->reference.flags};
    GF_AUTO(gf_text) text = gf_textf("%s", setup->tolerance.s);
    for (size_t i = 0; i < GF_COUNT(lists); i++)
        for (size_t k = 0; k < lists[i]->count; k++)
            gf_text_printf(&text, "\n%zu %s", i, lists[i]->items[k]);
    return (text.size > 0 ? gf_hash(text.data, text.size) : 0) + 5 * gf_code_hash(&setup->checker);
}

uint64_t gf_setup_code_hash(const gf_setup *setup) {
    if (!gf_tests_own_code(setup))
        return gf_code_hash(&setup->subject) + 3 * gf_code_hash(&setup->reference) +
               hash_of_settings(setup);
    gf_text probe = {0};
    gf_error ignored;
    gf_read_file(&probe, gf_probe_path("optimized").s, &ignored);
    uint64_t hash = gf_hash(gf_string(&probe), probe.size);
    gf_text_free(&probe);
    return hash;
}

void gf_setup_free(gf_setup *setup) {
    gf_description_free(setup->described);
    gf_text_free(&setup->description);
    gf_code_free(&setup->subject);
    gf_code_free(&setup->reference);
    gf_code_free(&setup->validator);
    gf_code_free(&setup->checker);
    gf_list_free(&setup->flags);
    gf_list_free(&setup->not_run);
    gf_list_free(&setup->ignored);
    gf_text_free(&setup->limits);
    *setup = (gf_setup){0};
}
