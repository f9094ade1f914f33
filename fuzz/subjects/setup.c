#include "subjects/setup.h"

#include "input/registry.h"
#include "subjects/probe.h"
#include "support/suggest.h"

bool gf_setup_choose(gf_setup *setup, const char *sim, gf_error *error) {
    setup->sim = gf_registered_named(sim);
    if (!setup->sim && gf_names_description(sim)) {
        setup->description = gf_description_read(sim, error);
        setup->sim = setup->description ? &setup->description->sim : NULL;
    } else if (!setup->sim) {
        gf_list known = {0};
        for (size_t i = 0; gf_registered(i); i++)
            gf_list_add(&known, gf_registered(i)->name);
        gf_fail_unknown(error, "simulation", sim, &known);
        gf_list_free(&known);
    }
    return setup->sim != NULL;
}

bool gf_setup_build(gf_setup *setup, gf_error *error) {
    if (!setup->sim->reference && setup->reference.kind == GF_OWN)
        return gf_fail(error, "%s: a described simulation needs --reference FILE",
                       setup->sim->name);
    return gf_code_build(&setup->reference, setup->sim->name, setup->resources.memory, error) &&
           gf_code_build(&setup->subject, setup->sim->name, setup->resources.memory, error);
}

bool gf_setup_for(gf_setup *setup, const gf_setup *given, const gf_simulation *sim,
                  gf_error *error) {
    gf_setup chosen = *given;
    chosen.sim = sim;
    json_t *json = gf_setup_to_json(&chosen, false);
    gf_domain domain;
    bool ok = gf_setup_from_json(setup, json, error) && gf_setup_domain(&domain, setup, error) &&
              gf_setup_build(setup, error);
    json_decref(json);
    return ok;
}

bool gf_setup_domain(gf_domain *domain, const gf_setup *setup, gf_error *error) {
    return gf_domain_init(domain, setup->sim,
                          gf_tests_own_code(setup) ? GF_SCOPE_OWN : GF_SCOPE_JUDGE,
                          gf_string(&setup->limits), error);
}

bool gf_file_domain(gf_domain *domain, const gf_simulation *sim, gf_error *error) {
    return gf_domain_init(domain, sim, GF_SCOPE_FILE, NULL, error);
}

gf_name gf_setup_target(const gf_setup *setup) {
    gf_name name;
    json_t *json = gf_setup_to_json(setup, false);
    json_object_del(json, "allowance");
    gf_text text = {0};
    gf_json_dump(&text, json, false);
    if (gf_tests_own_code(setup) && setup->limits.size == 0)
        gf_format(name.s, sizeof name.s, "%s", setup->sim->name);
    else
        gf_format(name.s, sizeof name.s, "%s.%06x", setup->sim->name,
                  (unsigned)(gf_hash(text.data, text.size) >> 40));
    gf_text_free(&text);
    json_decref(json);
    return name;
}

uint64_t gf_setup_code_hash(const gf_setup *setup) {
    if (!gf_tests_own_code(setup))
        return setup->subject.code_hash + 3 * setup->reference.code_hash;
    gf_text probe = {0};
    gf_error ignored;
    gf_read_file(&probe, gf_probe_path("optimized").s, &ignored);
    uint64_t hash = gf_hash(gf_string(&probe), probe.size);
    gf_text_free(&probe);
    return hash;
}

json_t *gf_setup_to_json(const gf_setup *setup, bool as_built) {
    const gf_resource_limits *resources = &setup->resources;
    return json_pack("{ss sO* so so so s{sf sI sI}}", "sim", setup->sim->name, "description",
                     setup->description ? setup->description->json : NULL, "subject",
                     gf_code_to_json(&setup->subject, as_built), "reference",
                     gf_code_to_json(&setup->reference, as_built), "limits",
                     gf_json_string(gf_string(&setup->limits)), "allowance", "seconds",
                     resources->seconds, "memory", (json_int_t)resources->memory, "output",
                     (json_int_t)resources->output);
}

bool gf_setup_from_json(gf_setup *setup, const json_t *json, gf_error *error) {
    const json_t *resources = json_object_get(json, "allowance");
    json_t *description = json_object_get(json, "description");
    const char *sim = gf_json_get(json, "sim");
    *setup = (gf_setup){.resources = {gf_json_number(resources, "seconds"),
                                      gf_json_count(resources, "memory"),
                                      gf_json_count(resources, "output")}};
    if (setup->resources.memory <= 0 || setup->resources.output <= 0)
        setup->resources = gf_default_resources;
    gf_text_puts(&setup->limits, gf_json_get(json, "limits"));
    gf_code_from_json(&setup->subject, json_object_get(json, "subject"));
    gf_code_from_json(&setup->reference, json_object_get(json, "reference"));
    if (!description)
        return gf_setup_choose(setup, sim, error);
    setup->description = gf_description_of(description, sim, error);
    setup->sim = setup->description ? &setup->description->sim : NULL;
    return setup->sim != NULL;
}

void gf_setup_free(gf_setup *setup) {
    gf_description_free(setup->description);
    gf_code_free(&setup->subject);
    gf_code_free(&setup->reference);
    gf_text_free(&setup->limits);
    *setup = (gf_setup){0};
}
