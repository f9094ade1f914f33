/* Python and JavaScript: checked for syntax, then run from where they are. */
#include "host/install.h"
#include "subjects/build/language.h"

static gf_path python_file(const gf_build *build) {
    gf_path converted = gf_join(build->folder.s, "solution.py");
    return gf_exists(converted.s) ? converted : gf_pathf("%s", build->file);
}

static bool compile_python(gf_build *build, gf_error *error) {
    gf_text converted = {0};
    bool ok = gf_source_matches(&build->source, "^#.*coding[:=]", NULL) ||
              !gf_source_as_utf8(&converted, &build->source) ||
              gf_write_scratch(gf_join(build->folder.s, "solution.py").s, &converted, error);
    gf_text_free(&converted);
    if (!ok)
        return false;
    gf_list command = {0};
    gf_list_add(&command, "python3");
    gf_list_add(&command, gf_data_path("runners/server.py").s);
    gf_list_add(&command, "prepare");
    gf_list_add(&command, python_file(build).s);
    return gf_build_step(build, &command, error);
}

/* python3 may be a shim that takes longer to start than a case to run, so `prepare` has written
 * down the real one. */
static bool describe_python(gf_build *build, gf_error *error) {
    gf_text interpreter = {0};
    bool ok = gf_read_file(&interpreter, gf_join(build->folder.s, "interpreter").s, error);
    gf_list_add(&build->code->plain, gf_string(&interpreter));
    gf_list_add(&build->code->plain, python_file(build).s);
    gf_list_add(&build->code->warm, gf_string(&interpreter));
    gf_list_add(&build->code->warm, gf_data_path("runners/server.py").s);
    gf_list_add(&build->code->warm, "serve");
    gf_list_add(&build->code->warm, python_file(build).s);
    gf_add_server_descriptors(&build->code->warm);
    build->code->reuse = GF_REUSE_SERVER;
    gf_text_free(&interpreter);
    return ok;
}

const gf_language gf_python = {".py", "python3", compile_python, describe_python};

/* A copy, so that no package.json near the file changes how it is read, and so that a solution
 * that reads `__dirname + "/input.txt"` finds the case. */
static gf_path javascript_file(const gf_build *build) {
    bool is_module = gf_ends_with(build->file, ".mjs") ||
                     gf_source_matches(&build->source, "^import .* from ", NULL);
    return gf_join(build->folder.s, is_module ? "solution.mjs" : "solution.cjs");
}

static bool compile_javascript(gf_build *build, gf_error *error) {
    if (!gf_write_scratch(javascript_file(build).s, &build->source, error) ||
        !gf_link_to_stream(build->folder.s, "input.txt", "/dev/stdin", error))
        return false;
    gf_list command = {0};
    gf_list_add_words(&command, "node --check");
    gf_list_add(&command, gf_base_name(javascript_file(build).s));
    return gf_build_step(build, &command, error);
}

static bool describe_javascript(gf_build *build, gf_error *error) {
    (void)error;
    gf_list_add_words(&build->code->plain, "node --stack-size=65500");
    if (gf_ends_with(javascript_file(build).s, ".cjs")) { /* a module cannot be loaded anew */
        gf_list_add_all(&build->code->warm, &build->code->plain);
        gf_list_add(&build->code->warm, gf_data_path("runners/server.cjs").s);
        gf_list_add(&build->code->warm, javascript_file(build).s);
        gf_add_server_descriptors(&build->code->warm);
        build->code->reuse = GF_REUSE_SERVER;
    }
    gf_list_add(&build->code->plain, javascript_file(build).s);
    return true;
}

const gf_language gf_javascript = {".js .cjs .mjs", "node", compile_javascript,
                                   describe_javascript};
