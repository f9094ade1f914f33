#include "subjects/build/code.h"

static const char *const kind_names[] = {"own", "source", "link", "command"};

bool gf_recipe_add(gf_recipe *recipe, gf_recipe_kind kind, const char *word, gf_error *error) {
    if (recipe->kind != GF_OWN && (recipe->kind != kind || kind == GF_SOURCE))
        return gf_fail(error, "give one subject: --source FILE, --link FILE... or -- COMMAND");
    recipe->kind = kind;
    gf_path path = gf_absolute(word);
    if (kind == GF_COMMAND && recipe->words.count == 0 && !gf_which(&path, word))
        return gf_fail(error, "%s: %s", word,
                       gf_exists(word) ? "is not a program that can be run; try ./ before it, or "
                                         "--source for a source file"
                                       : "command not found");
    bool is_file = gf_exists(path.s) && !gf_is_folder(path.s);
    if (kind != GF_COMMAND && !is_file)
        return gf_fail(error, "%s: no such file", word);
    /* A bare word that names a folder may well mean something else, as in `go run`. */
    bool is_place = gf_is_folder(path.s) && (word[0] == '.' || strchr(word, '/'));
    gf_list_add(&recipe->words, is_file || is_place ? path.s : word);
    return true;
}

const char *gf_recipe_name(const gf_recipe *recipe) {
    size_t shown = 0;
    for (size_t i = 1; recipe->kind == GF_COMMAND && i < recipe->words.count && !shown; i++)
        if (recipe->words.items[i][0] == '/')
            shown = i;
    return recipe->words.count > 0 ? gf_base_name(recipe->words.items[shown]) : "";
}

json_t *gf_recipe_to_json(const gf_recipe *recipe, bool as_built) {
    json_t *json = json_pack("{ss so}", "kind", kind_names[recipe->kind], "words",
                             gf_json_list(&recipe->words));
    if (as_built) {
        json_object_set_new(json, "plain", gf_json_list(&recipe->plain));
        json_object_set_new(json, "warm", gf_json_list(&recipe->warm));
        json_object_set_new(json, "input_names", gf_json_list(&recipe->input_names));
        json_object_set_new(json, "output_names", gf_json_list(&recipe->output_names));
    }
    return json;
}

void gf_recipe_from_json(gf_recipe *recipe, const json_t *json) {
    gf_json_to_list(&recipe->words, json_object_get(json, "words"));
    gf_json_to_list(&recipe->plain, json_object_get(json, "plain"));
    gf_json_to_list(&recipe->warm, json_object_get(json, "warm"));
    gf_json_to_list(&recipe->input_names, json_object_get(json, "input_names"));
    gf_json_to_list(&recipe->output_names, json_object_get(json, "output_names"));
    for (size_t i = 0; i < GF_COUNT(kind_names) && recipe->words.count > 0; i++)
        if (strcmp(gf_json_get(json, "kind"), kind_names[i]) == 0)
            recipe->kind = (gf_recipe_kind)i;
}

void gf_recipe_free(gf_recipe *recipe) {
    gf_list_free(&recipe->words);
    gf_list_free(&recipe->plain);
    gf_list_free(&recipe->warm);
    gf_list_free(&recipe->input_names);
    gf_list_free(&recipe->output_names);
    *recipe = (gf_recipe){0};
}
