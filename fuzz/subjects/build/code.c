#include "subjects/build/code.h"

static const char *const kind_names[] = {"own", "source", "link", "command"};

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

json_t *gf_code_to_json(const gf_code *code, bool as_built) {
    json_t *json =
        json_pack("{ss so}", "kind", kind_names[code->kind], "words", gf_json_list(&code->words));
    if (as_built) {
        json_object_set_new(json, "plain", gf_json_list(&code->plain));
        json_object_set_new(json, "warm", gf_json_list(&code->warm));
        json_object_set_new(json, "input_names", gf_json_list(&code->input_names));
        json_object_set_new(json, "output_names", gf_json_list(&code->output_names));
    }
    return json;
}

void gf_code_from_json(gf_code *code, const json_t *json) {
    gf_json_to_list(&code->words, json_object_get(json, "words"));
    gf_json_to_list(&code->plain, json_object_get(json, "plain"));
    gf_json_to_list(&code->warm, json_object_get(json, "warm"));
    gf_json_to_list(&code->input_names, json_object_get(json, "input_names"));
    gf_json_to_list(&code->output_names, json_object_get(json, "output_names"));
    for (size_t i = 0; i < GF_COUNT(kind_names) && code->words.count > 0; i++)
        if (strcmp(gf_json_get(json, "kind"), kind_names[i]) == 0)
            code->kind = (gf_code_kind)i;
}

void gf_code_free(gf_code *code) {
    gf_list_free(&code->words);
    gf_list_free(&code->plain);
    gf_list_free(&code->warm);
    gf_list_free(&code->input_names);
    gf_list_free(&code->output_names);
    *code = (gf_code){0};
}
