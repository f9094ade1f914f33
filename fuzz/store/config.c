/* A target's name hashes this JSON, and a finding's id hashes its target. So the keys keep their
 * order, and a new one must be left out while it has its default. */
#include "store/config.h"

#include "executors/models/call_glue.h"
#include "store/config_json.h"

static const char *const kind_names[] = {"own", "source", "link", "command", "git"};

static void add_if_any(json_t *json, const char *key, const gf_list *list) {
    if (list->count > 0)
        json_object_set_new(json, key, gf_json_list(list));
}

static json_t *files_to_json(const gf_code *code) {
    json_t *json =
        json_pack("{ss so}", "kind", kind_names[code->kind], "words", gf_json_list(&code->words));
    if (*code->label.s)
        json_object_set_new(json, "name", json_string(code->label.s));
    add_if_any(json, "flags", &code->flags);
    add_if_any(json, "needs", &code->needs);
    if (code->call)
        json_object_set_new(json, "call", json_string(code->call));
    return json;
}

/* The files of an older commit lie in a cache, so only the commit is kept. */
static json_t *code_to_json(const gf_code *code) {
    return *code->commit.s
               ? json_pack("{ss s[s]}", "kind", kind_names[GF_REVISION], "words", code->commit.s)
               : files_to_json(code);
}

static void code_from_json(gf_code *code, const json_t *json) {
    gf_json_to_list(&code->words, json_object_get(json, "words"));
    code->label = gf_json_name(json, "name");
    code->call = *gf_json_get(json, "call") ? gf_strdup(gf_json_get(json, "call")) : NULL;
    gf_json_to_list(&code->flags, json_object_get(json, "flags"));
    gf_json_to_list(&code->needs, json_object_get(json, "needs"));
    for (size_t i = 0; i < GF_COUNT(kind_names) && code->words.count > 0; i++)
        if (strcmp(gf_json_get(json, "kind"), kind_names[i]) == 0)
            code->kind = (gf_code_kind)i;
}

json_t *gf_config_to_json(const gf_config *config) {
    const gf_resource_limits *resources = &config->resources;
    json_t *json = json_pack(
        "{ss so* so so so s{sf sI sI so*}}", "sim", config->sim_name.s, "description",
        json_loads(gf_string(&config->description), 0, NULL), "subject",
        code_to_json(&config->subject), "reference", code_to_json(&config->reference), "limits",
        gf_json_string(gf_string(&config->limits)), "allowance", "seconds", resources->seconds,
        "memory", (json_int_t)resources->memory, "output", (json_int_t)resources->output,
        "time_limit", resources->time_limit > 0 ? json_real(resources->time_limit) : NULL);
    add_if_any(json, "flags", &config->flags);
    if (gf_is_given(&config->validator))
        json_object_set_new(json, "validator", code_to_json(&config->validator));
    if (gf_is_given(&config->checker))
        json_object_set_new(json, "checker", code_to_json(&config->checker));
    if (*config->tolerance.s)
        json_object_set_new(json, "tolerance", json_string(config->tolerance.s));
    return json;
}

void gf_config_from_json(gf_config *config, const json_t *json) {
    const json_t *resources = json_object_get(json, "allowance");
    *config = (gf_config){
        .sim_name = gf_namef("%s", gf_json_get(json, "sim")),
        .resources = {gf_json_number(resources, "seconds"), gf_json_count(resources, "memory"),
                      gf_json_count(resources, "output"), gf_json_number(resources, "time_limit")}};
    if (config->resources.memory <= 0 || config->resources.output <= 0)
        config->resources = gf_default_resources;
    if (json_object_get(json, "description"))
        gf_json_dump(&config->description, json_object_get(json, "description"), false);
    gf_text_puts(&config->limits, gf_json_get(json, "limits"));
    code_from_json(&config->subject, json_object_get(json, "subject"));
    code_from_json(&config->reference, json_object_get(json, "reference"));
    code_from_json(&config->validator, json_object_get(json, "validator"));
    code_from_json(&config->checker, json_object_get(json, "checker"));
    gf_json_to_list(&config->flags, json_object_get(json, "flags"));
    config->tolerance = gf_json_name(json, "tolerance");
}

gf_name gf_config_target(const gf_config *config) {
    if (!gf_has_given_code(config) && config->limits.size == 0)
        return config->sim_name;
    json_auto_t *json = gf_config_to_json(config);
    json_object_del(json, "allowance");
    GF_AUTO(gf_text) text = {0};
    gf_json_dump(&text, json, false);
    return gf_namef("%s.%s", config->sim_name.s, gf_short_hash(gf_hash(text.data, text.size)).s);
}

static json_t *executable_to_json(const gf_executable *build) {
    return json_pack("{ss so so si sb sb sb sb}", "name", build->name.s, "plain",
                     gf_json_list(&build->plain), "warm", gf_json_list(&build->warm), "reuse",
                     build->reuse, "native", build->is_native, "instrumented",
                     build->is_instrumented, "slow", build->is_slow, "renews",
                     build->renews_server);
}

static void executable_from_json(gf_executable *build, const json_t *json) {
    build->name = gf_json_name(json, "name");
    gf_json_to_list(&build->plain, json_object_get(json, "plain"));
    gf_json_to_list(&build->warm, json_object_get(json, "warm"));
    build->reuse = (gf_reuse)gf_json_count(json, "reuse");
    build->is_native = json_is_true(json_object_get(json, "native"));
    build->is_instrumented = json_is_true(json_object_get(json, "instrumented"));
    build->is_slow = json_is_true(json_object_get(json, "slow"));
    build->renews_server = json_is_true(json_object_get(json, "renews"));
}

static json_t *built_to_json(const gf_code *code) {
    json_t *builds = json_array();
    for (size_t i = 0; i < code->build_count; i++)
        json_array_append_new(builds, executable_to_json(&code->builds[i]));
    return json_pack("{so so so sb sb so so sI}", "builds", builds, "units",
                     gf_json_list(&code->units), "functions", gf_json_list(&code->functions),
                     "as_cxx", code->call && gf_is_call_in_cxx(code), "model", code->is_model,
                     "snapshot", gf_json_exact(code->snapshot.s), "folder",
                     gf_json_exact(code->folder.s), "stamp", (json_int_t)code->command_stamp);
}

static void built_from_json(gf_code *code, const json_t *json) {
    const json_t *builds = json_object_get(json, "builds");
    for (size_t i = 0; i < json_array_size(builds) && i < GF_MAX_BUILDS; i++)
        executable_from_json(&code->builds[code->build_count++], json_array_get(builds, i));
    gf_json_to_list(&code->functions, json_object_get(json, "functions"));
    code->is_model = json_is_true(json_object_get(json, "model"));
    code->snapshot = gf_json_path(json_object_get(json, "snapshot"));
    code->folder = gf_json_path(json_object_get(json, "folder"));
    code->command_stamp = (uint64_t)gf_json_count(json, "stamp");
}

gf_text gf_built_config_text(const gf_config *config) {
    json_auto_t *json = gf_config_to_json(config);
    json_object_set_new(json, "remarks", gf_json_exact(config->remarks.s));
    add_if_any(json, "ignored", &config->ignored);
    json_object_set_new(json, "built_subject", built_to_json(&config->subject));
    json_object_set_new(json, "built_reference", built_to_json(&config->reference));
    json_object_set_new(json, "built_validator", built_to_json(&config->validator));
    json_object_set_new(json, "reference", files_to_json(&config->reference));
    json_object_set_new(json, "generator", files_to_json(&config->generator));
    json_object_set_new(json, "built_generator", built_to_json(&config->generator));
    json_object_set_new(json, "built_checker", built_to_json(&config->checker));
    gf_text text = {0};
    gf_json_dump(&text, json, false);
    return text;
}

bool gf_built_config_parse(gf_config *config, const char *text, gf_error *error) {
    json_auto_t *json = json_loads(text, 0, NULL);
    gf_config_from_json(config, json);
    config->remarks = gf_json_path(json_object_get(json, "remarks"));
    gf_json_to_list(&config->ignored, json_object_get(json, "ignored"));
    built_from_json(&config->subject, json_object_get(json, "built_subject"));
    built_from_json(&config->reference, json_object_get(json, "built_reference"));
    built_from_json(&config->validator, json_object_get(json, "built_validator"));
    code_from_json(&config->generator, json_object_get(json, "generator"));
    built_from_json(&config->generator, json_object_get(json, "built_generator"));
    built_from_json(&config->checker, json_object_get(json, "built_checker"));
    return gf_config_resolve(config, error);
}
