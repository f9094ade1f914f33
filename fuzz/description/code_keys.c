#include "description/code_keys.h"

#include "support/suggest.h"

enum { LONGEST_NAME = 64 };

static bool read_words(gf_list *words, const json_t *list, const char *key, gf_error *error) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)))
            gf_list_add(words, json_string_value(json_array_get(list, i)));
    return (json_is_array(list) && words->count == json_array_size(list)) ||
           gf_fail(error, "%s: expected a list of strings", key);
}

static bool has_only(json_t *object, const char *keys, gf_error *error) {
    GF_AUTO(gf_list) known = {0};
    gf_list_add_words(&known, keys);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!gf_list_has(&known, json_object_iter_key(at)))
            return gf_fail_unknown(error, "key", json_object_iter_key(at), &known);
    return true;
}

static bool read_flags(const char **flags, const json_t *object, gf_error *error) {
    const json_t *value = json_object_get(object, "flags");
    *flags = gf_json_get(object, "flags");
    return !value || json_is_string(value) ||
           gf_fail(error, "flags: expected one string, such as \"-Iinclude -DFAST\"");
}

static bool read_call(gf_piece *piece, const json_t *object, gf_error *error) {
    const char *call = gf_json_get(object, "call");
    if (!json_object_get(object, "call"))
        return true;
    piece->call = call;
    return call[strspn(call, " \t\r\n;")] ||
           gf_fail(error,
                   "call: expected one expression in a string, such as \"blur(dst, src, W, H)\"");
}

static bool read_piece(gf_piece *piece, const char *name, json_t *value, gf_error *error) {
    *piece = (gf_piece){.kind = GF_PIECE_FILE, .name = name, .flags = ""};
    if (json_is_string(value)) {
        gf_list_add(&piece->words, json_string_value(value));
        return true;
    }
    if (json_object_get(value, "git")) {
        piece->kind = GF_PIECE_GIT;
        gf_list_add(&piece->words, gf_json_get(value, "git"));
        if (strcmp(name, "reference") != 0)
            return gf_fail(error, "git: only the reference can be an older commit");
        return has_only(value, "git", error) &&
               (*piece->words.items[0] ||
                gf_fail(error, "git: expected a revision, such as \"HEAD\" or \"v1.2\""));
    }
    bool is_link = json_object_get(value, "link") != NULL;
    const char *key = is_link ? "link" : "command";
    const json_t *needs = json_object_get(value, "needs");
    piece->kind = is_link ? GF_PIECE_LINK : GF_PIECE_COMMAND;
    if (!json_object_get(value, key))
        return gf_fail(error, "expected a file's name, {\"command\": [...]} or {\"link\": [...]}");
    return has_only(value, is_link ? "link flags needs call" : "command needs", error) &&
           read_words(&piece->words, json_object_get(value, key), key, error) &&
           read_flags(&piece->flags, value, error) && read_call(piece, value, error) &&
           (!needs || read_words(&piece->needs, needs, "needs", error)) &&
           (piece->words.count > 0 || gf_fail(error, "%s: is empty", key));
}

static bool read_role(gf_piece *piece, const json_t *json, const char *key, gf_error *error) {
    gf_error cause;
    if (json_object_get(json_object_get(json, key), "call") && strcmp(key, "reference") != 0)
        return gf_fail(error, "%s: call: is for the reference and the subjects", key);
    return !json_object_get(json, key) ||
           read_piece(piece, key, json_object_get(json, key), &cause) ||
           gf_fail(error, "%s: %s", key, cause.message);
}

static bool read_subjects(gf_code_keys *keys, json_t *named, gf_error *error) {
    if (named && json_object_size(named) == 0)
        return gf_fail(error, "subjects: expected names and code, as in {\"fast\": \"fast.c\"}");
    for (void *at = json_object_iter(named); at; at = json_object_iter_next(named, at)) {
        const char *name = json_object_iter_key(at);
        gf_error cause;
        if (!*name || strchr(name, ',') || strlen(name) > LONGEST_NAME)
            return gf_fail(error, "subjects: a name has 1 to %d bytes, and no comma", LONGEST_NAME);
        if (json_object_get(json_object_iter_value(at), "git"))
            return gf_fail(error, "subjects.%s: git: only the reference can be an older commit",
                           name);
        if (!read_piece(GF_APPEND(keys->subjects, keys->subject_count), name,
                        json_object_iter_value(at), &cause))
            return gf_fail(error, "subjects.%s: %s", name, cause.message);
    }
    return true;
}

bool gf_read_code_keys(gf_code_keys *keys, const gf_description *description, gf_error *error) {
    const json_t *json = description->json;
    const json_t *tolerance = json_object_get(json, "tolerance");
    keys->has_tolerance = tolerance != NULL;
    keys->tolerance = json_number_value(tolerance);
    if (tolerance && !(json_is_number(tolerance) && gf_is_tolerance(keys->tolerance)))
        return gf_fail(error, "tolerance: expected a number from 0 to below 1, such as 1e-9");
    return read_flags(&keys->flags, json, error) &&
           read_role(&keys->reference, json, "reference", error) &&
           read_role(&keys->validator, json, "validator", error) &&
           read_role(&keys->checker, json, "checker", error) &&
           read_role(&keys->generator, json, "generator", error) &&
           read_subjects(keys, json_object_get(json, "subjects"), error);
}

static void free_piece(gf_piece *piece) {
    gf_list_free(&piece->words);
    gf_list_free(&piece->needs);
}

void gf_code_keys_free(gf_code_keys *keys) {
    free_piece(&keys->reference);
    free_piece(&keys->validator);
    free_piece(&keys->checker);
    free_piece(&keys->generator);
    for (size_t i = 0; i < keys->subject_count; i++)
        free_piece(&keys->subjects[i]);
    free(keys->subjects);
}

void gf_dump_without_code(gf_text *text, const gf_description *description) {
    static const char *const of_code[] = {"reference", "subjects",  "flags",    "validator",
                                          "checker",   "tolerance", "generator"};
    json_auto_t *shape = json_copy(description->json);
    for (size_t i = 0; i < GF_COUNT(of_code); i++)
        json_object_del(shape, of_code[i]);
    gf_json_dump(text, shape, false);
}
