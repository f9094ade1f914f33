#include "executors/build/own_code.h"

#include "executors/build/compiler.h"
#include "executors/build/edits.h"
#include "executors/build/objects.h"
#include "executors/build/toolchain_output.h"
#include "support/span.h"
#include "system/install.h"
#include "system/scratch.h"

/* The recipe has a word on each line, after what it is: a "flag" for all files, a "file", a flag
 * that is the last file's "own", or something to "link". */
static gf_list words_for(const gf_text *recipe, const char *kinds, const char *file) {
    gf_list words = {0};
    bool is_of_file = false;
    for (gf_span line, kind, rest = gf_span_of(recipe); gf_next_line(&line, &rest);) {
        if (!gf_next_token(&kind, &line) || line.size < 2)
            continue;
        gf_name name = gf_namef("%.*s", (int)kind.size, kind.data);
        gf_path word = gf_pathf("%.*s", (int)line.size - 1, line.data + 1);
        is_of_file = strcmp(name.s, "file") == 0 ? strcmp(word.s, file) == 0 : is_of_file;
        if (gf_has_word(kinds, name.s) && (is_of_file || strcmp(name.s, "own") != 0) &&
            !gf_has_word("-I -D", word.s))
            gf_list_add(&words, word.s);
    }
    return words;
}

static bool compile_files(gf_list *objects, gf_code *code, const gf_text *recipe,
                          gf_build_progress *progress, gf_error *error) {
    GF_AUTO(gf_list) files = words_for(recipe, "file", "");
    GF_AUTO(gf_text) complaints = {0};
    for (size_t i = 0; i < files.count; i++) {
        gf_object object;
        if (progress)
            progress(i, files.count);
        gf_list_free(&code->all_flags);
        code->all_flags = words_for(recipe, "flag own", files.items[i]);
        if (!gf_compile_object(&object,
                               &(gf_unit){code, gf_attempt_for_edits(code), files.items[i]}, error))
            return false;
        if (!object.built)
            return gf_read_file(&complaints, object.file.s, error) &&
                   gf_fail(error, "%s: does not build with edits: %s", files.items[i],
                           gf_first_error(&complaints).s);
        gf_list_add(objects, object.file.s);
    }
    return true;
}

bool gf_build_editable_host(gf_executable *editable, gf_path *list, gf_build_progress *progress,
                            gf_error *error) {
    GF_AUTO(gf_text) recipe = {0};
    GF_AUTO(gf_code) code = {.kind = GF_SOURCE};
    GF_AUTO(gf_list) objects = {0};
    gf_path host = gf_helper_path("host-editable.so");
    gf_path program;
    if (!gf_exists(host.s))
        return gf_fail(error,
                       "a simulation's own implementations are scored from their sources, so "
                       "only in the folder where clang has built them");
    if (!gf_read_file(&recipe, gf_helper_path("host-editable.txt").s, error) ||
        !gf_scratch_folder(&code.journal, "journal", error) ||
        !gf_scratch_folder(&code.snapshot, "snapshot", error) ||
        !compile_files(&objects, &code, &recipe, progress, error))
        return false;
    GF_AUTO(gf_list) libraries = words_for(&recipe, "link", "");
    gf_list_add(&libraries, host.s);
    if (!gf_link_editable_host(&program, &code, &objects, &libraries, error))
        return false;
    gf_list_add(&editable->plain, program.s);
    *list = gf_join(gf_parent(program.s).s, GF_EDITS_FILE);
    return true;
}
