#include "subjects/setup.h"

#include "compare/remarks.h"
#include "description/description.h"
#include "host/scratch.h"
#include "input/registry.h"
#include "subjects/build/build.h"
#include "subjects/probe.h"
#include "support/suggest.h"

void gf_setup_use(gf_setup *setup, const gf_simulation *sim) {
    setup->sim = sim;
    setup->sim_name = gf_namef("%s", sim->name);
}

static bool use_description(gf_setup *setup, gf_description *description) {
    if (!description)
        return false;
    setup->described = description;
    gf_text_truncate(&setup->description, 0);
    gf_json_dump(&setup->description, description->json, false);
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
    if (setup->limits.size == 0)
        gf_text_copy(&setup->limits, &other->limits);
    gf_resource_limits *ours = &setup->resources;
    const gf_resource_limits *theirs = &other->resources;
    ours->seconds = ours->seconds > 0 ? ours->seconds : theirs->seconds;
    ours->memory = unless_default(ours->memory, gf_default_resources.memory, theirs->memory);
    ours->output = unless_default(ours->output, gf_default_resources.output, theirs->output);
    return gf_setup_resolve(setup, error);
}

static bool build_code(const gf_setup *setup, gf_code *code, gf_error *error) {
    const char *built_in = setup->described ? NULL : setup->sim->name;
    return gf_code_build(code, built_in, setup->resources.memory, error);
}

bool gf_setup_build(gf_setup *setup, gf_error *error) {
    if (!setup->sim->reference && setup->reference.kind == GF_OWN)
        return gf_fail(error, "%s: a described simulation needs --reference FILE",
                       setup->sim->name);

    gf_path folder;
    if (!gf_scratch_folder(&folder, "run", error) || !build_code(setup, &setup->reference, error) ||
        !build_code(setup, &setup->subject, error))
        return false;
    setup->remarks = gf_join(folder.s, "remarks");
    for (size_t i = 0; i < setup->subject.notes.count; i++)
        gf_remark(setup->remarks.s, "%s %s", gf_code_name(&setup->subject),
                  setup->subject.notes.items[i]);
    return true;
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

uint64_t gf_setup_code_hash(const gf_setup *setup) {
    if (!gf_tests_own_code(setup))
        return gf_code_hash(&setup->subject) + 3 * gf_code_hash(&setup->reference);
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
    gf_text_free(&setup->limits);
    *setup = (gf_setup){0};
}
