#include "executors/build/model_build.h"

#include "executors/build/cache.h"
#include "executors/build/flags.h"
#include "executors/build/language.h"
#include "executors/build/msan.h"
#include "executors/build/objects.h"
#include "executors/build/toolchain_output.h"
#include "support/span.h"
#include "support/tree.h"
#include "system/install.h"

/* What the first -I that has it gives for a header's name, or "". */
static gf_path on_include_path(const gf_code *code, const char *name) {
    for (size_t i = 0; i < code->all_flags.count; i++) {
        const char *flag = code->all_flags.items[i];
        if (gf_starts_with(flag, "-I") && gf_is_file(gf_join(flag + 2, name).s))
            return gf_join(flag + 2, name);
    }
    return (gf_path){""};
}

/* #include "engine.h" looks beside the glue first. An older commit would then be built with today's
 * header, and agree with it. */
static bool check_no_header_is_hidden(const gf_code *code, const gf_list *files, gf_error *error) {
    gf_path folder = gf_pathf("%s/", gf_parent(files->items[0]).s);
    for (size_t i = 1; i < files->count; i++) {
        const char *file = files->items[i];
        if (!gf_starts_with(file, folder.s))
            continue;
        const char *name = file + strlen(folder.s);
        gf_path meant = on_include_path(code, name);
        if (*meant.s && !gf_list_has(files, meant.s) && !gf_same_content(file, meant.s))
            return gf_fail(error,
                           "%s: reads the %s beside it, and not %s, which -I names; write "
                           "#include <%s>, and give each side its -I",
                           gf_relative(files->items[0]).s, name, gf_relative(meant.s).s, name);
    }
    return true;
}

static bool is_glue(bool *is, const gf_code *code, const char *file, gf_error *error) {
    if (gf_is_object(file)) {
        GF_AUTO(gf_text) symbols = {0};
        *is = gf_list_symbols(&symbols, file, true) &&
              gf_has_word(gf_list_model_functions(&symbols).s, "start");
        return true;
    }
    gf_source_facts facts = {0};
    for (int sanitized = 0; sanitized < 2 && !facts.preprocessed && !*is; sanitized++) {
        GF_AUTO(gf_list) files = {0};
        if (!gf_preprocess(&facts, &files, &(gf_unit){code, gf_first_attempt(sanitized), file},
                           error))
            return false;
        *is = facts.includes_model_header;
        if (*is && !check_no_header_is_hidden(code, &files, error))
            return false;
    }
    return true;
}

/* It is preprocessed as a model would be, so for one no work is lost. */
bool gf_find_out_if_model(gf_code *code, gf_error *error) {
    bool has_glue = code->call != NULL;
    code->is_model = true;
    for (size_t i = 0; i < code->words.count && !has_glue; i++)
        if (!is_glue(&has_glue, code, code->words.items[i], error))
            return false;
    code->is_model = has_glue;
    return true;
}

static bool check_functions(const gf_code *code, gf_error *error) {
    const gf_list *functions = &code->functions;
    for (size_t i = 0; i < functions->count; i++) {
        const char *name = functions->items[i];
        if (*name == '?' && !gf_list_has(functions, name + 1))
            return gf_fail(error,
                           "%s: its gridfuzz_%s has another type than in <gridfuzz/model.h>, or "
                           "lies in a namespace",
                           gf_code_name(code), name + 1);
    }
    if (!gf_list_has(functions, "start"))
        return gf_fail(error, "%s: is a model, but defines no gridfuzz_start", gf_code_name(code));
    return gf_list_has(functions, "show") || gf_list_has(functions, "moves") ||
           gf_list_has(functions, "expect") ||
           gf_fail(error,
                   "%s: is a model, but defines no gridfuzz_show, and has no properties and no "
                   "gridfuzz_moves either",
                   gf_code_name(code));
}

bool gf_finish_model(gf_code *code, const char *functions, gf_error *error) {
    gf_path description;
    gf_list_add_words(&code->functions, functions);
    /* In the cache, so that the command for a debugger works after the run too. */
    GF_AUTO(gf_text) text = gf_textf("%s\n", code->description);
    if (!check_functions(code, error) || !gf_cache_text(&description, "input.json", &text, error))
        return false;
    for (gf_executable *build = code->builds; build < code->builds + code->build_count; build++) {
        GF_AUTO(gf_list) module = build->plain;
        build->plain = (gf_list){0};
        if (build->is_native)
            gf_list_add(&build->plain, gf_host_path(build->is_slow ? GF_MSAN_HOST_OF_MODELS
                                                    : build->is_instrumented ? "asan"
                                                                             : "optimized")
                                           .s);
        gf_list_add_all(&build->plain, &module);
        gf_list_add(&build->plain, code->folder.s);
        gf_list_add(&build->plain, description.s);
        gf_list_free(&build->by_hand);
        gf_list_add_all(&build->by_hand, &build->plain);
    }
    return true;
}
