#include "subjects/build/code.h"

bool gf_code_add(gf_code *code, gf_code_kind kind, const char *word, gf_error *error) {
    if (code->kind != GF_OWN && (code->kind != kind || kind == GF_SOURCE))
        return gf_fail(error, "give one subject: --source FILE, --link FILE... or -- COMMAND");
    code->kind = kind;
    gf_path path = gf_absolute(word);
    if (kind == GF_COMMAND && code->words.count == 0 && !gf_which(&path, word))
        return gf_fail(error, "%s: %s", word,
                       gf_exists(word) ? "is not a program that can be run; try ./ before it, or "
                                         "--source for a source file"
                                       : "command not found");
    bool is_file = gf_exists(path.s) && !gf_is_folder(path.s);
    if (kind != GF_COMMAND && !is_file)
        return gf_fail(error, "%s: no such file", word);
    /* A bare word that names a folder may well mean something else, as in `go run`. */
    bool is_place = gf_is_folder(path.s) && (word[0] == '.' || strchr(word, '/'));
    gf_list_add(&code->words, is_file || is_place ? path.s : word);
    return true;
}

const char *gf_code_name(const gf_code *code) {
    size_t shown = 0;
    for (size_t i = 1; code->kind == GF_COMMAND && i < code->words.count && !shown; i++)
        if (code->words.items[i][0] == '/')
            shown = i;
    return code->words.count > 0 ? gf_base_name(code->words.items[shown]) : "";
}

void gf_code_copy(gf_code *to, const gf_code *from) {
    gf_code_free(to);
    to->kind = from->kind;
    gf_list_add_all(&to->words, &from->words);
}

void gf_code_free(gf_code *code) {
    gf_list_free(&code->words);
    gf_list_free(&code->plain);
    gf_list_free(&code->warm);
    gf_list_free(&code->input_names);
    gf_list_free(&code->output_names);
    *code = (gf_code){0};
}
