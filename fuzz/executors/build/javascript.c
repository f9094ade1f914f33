/* JavaScript: run from the snapshot, each case in a new context of one Node. */
#include "executors/build/language.h"
#include "support/encoding.h"
#include "support/tree.h"
#include "system/install.h"

/* Node cannot open a file whose name is not UTF-8. */
static gf_path name_to_run(const gf_build *build) {
    const char *name = gf_base_name(build->file);
    if (gf_is_utf8(gf_span_of_string(name)))
        return gf_pathf("./%s", name);
    return gf_pathf("./solution%s", gf_extension(name));
}

/* A package.json of ours, so that none near the user's file changes how it is read. */
static bool parses_as(gf_text *output, const gf_build *build, const char *type, gf_error *error) {
    const gf_code *code = build->code;
    GF_AUTO(gf_text) package = gf_textf("{\"type\": \"%s\"}\n", type);
    gf_path folder = gf_overlay_path(code, code->folder.s);
    gf_list command = {0};
    if (!gf_copy_file(gf_join(folder.s, name_to_run(build).s).s,
                      gf_snapshot_path(code, build->file).s, GF_COPY_MISSING, error) ||
        !gf_write_scratch(gf_overlay_path(code, "/package.json").s, &package, error))
        return false;
    gf_list_add_words(&command, "node --check");
    gf_list_add(&command, name_to_run(build).s);
    return gf_build_step(output, &command, folder.s, error);
}

/* Installed packages are libraries, and are used where they lie. */
static bool link_packages(const gf_code *code, gf_error *error) {
    for (gf_path folder = code->folder;; folder = gf_parent(folder.s)) {
        gf_path packages = gf_join(folder.s, "node_modules");
        if (gf_is_folder(packages.s) &&
            !gf_make_link(gf_overlay_path(code, packages.s).s, packages.s, error))
            return false;
        if (strcmp(folder.s, "/") == 0)
            return true;
    }
}

/* node may be a shim. */
static bool find_node(gf_path *real, gf_error *error) {
    GF_AUTO(gf_text) output = {0};
    gf_list command = {0};
    gf_list_add_words(&command, "node -p '<<'+process.execPath+'>>'");
    return gf_build_step(&output, &command, NULL, error) &&
           (gf_find_between(real, gf_string(&output), "<<", ">>\n") ||
            gf_fail(error, "node does not say where it is installed"));
}

static bool build_javascript(gf_build *build, gf_error *error) {
    GF_AUTO(gf_text) output = {0};
    GF_AUTO(gf_text) as_module = {0};
    bool is_script = parses_as(&output, build, "commonjs", error);
    if (!is_script && !parses_as(&as_module, build, "module", error)) {
        bool imports = strstr(gf_string(&output), "outside a module") != NULL;
        gf_text_copy(&build->complaints, imports ? &as_module : &output);
        return false;
    }
    gf_path real;
    if (!link_packages(build->code, error) || !find_node(&real, error))
        return false;
    gf_executable *node = gf_add_sole_build(build->code, real.s);
    gf_list_add(&node->plain, "--stack-size=65500");
    gf_list_add_all(&node->warm, &node->plain);
    gf_list_add_all(&node->by_hand, &node->plain);
    gf_list_add(&node->by_hand, build->file);
    gf_list_add(&node->plain, name_to_run(build).s);
    gf_list_add(&node->warm, gf_data_path("runtime/server.cjs").s);
    gf_list_add(&node->warm, name_to_run(build).s);
    gf_add_server_descriptors(&node->warm);
    if (!is_script || gf_ends_with(build->file, ".mjs")) /* a module cannot be loaded anew */
        node->reuse = GF_REUSE_NOTHING;
    return true;
}

const gf_language gf_javascript = {".js .cjs .mjs", "node", .build = build_javascript,
                                   .follows_links = true};
