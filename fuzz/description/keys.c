#include "description/keys.h"

#include "support/suggest.h"

bool gf_has_only_keys(const json_t *object, const char *where, const gf_list *known,
                      gf_error *error) {
    for (void *at = json_object_iter((json_t *)object); at;
         at = json_object_iter_next((json_t *)object, at)) {
        gf_error cause;
        if (!gf_list_has(known, json_object_iter_key(at)) &&
            !gf_fail_unknown(&cause, "key", json_object_iter_key(at), known))
            return gf_fail(error, "%s%s%s", where, *where ? ": " : "", cause.message);
    }
    return true;
}

bool gf_has_only(const json_t *object, const char *where, const char *keys, gf_error *error) {
    gf_list known = {0};
    gf_list_add_words(&known, keys);
    bool ok = gf_has_only_keys(object, where, &known, error);
    gf_list_free(&known);
    return ok;
}

bool gf_read_word(const char **word, gf_words *words, const json_t *value, const char *key,
                  gf_error *error) {
    if (!value)
        return true;
    if (json_is_integer(value))
        gf_list_addf(&words->strings, "%lld", (long long)json_integer_value(value));
    else if (json_is_string(value))
        gf_list_add(&words->strings, json_string_value(value));
    else
        return gf_fail(error, "%s: expected a string or a whole number", key);
    *word = words->strings.items[words->strings.count - 1];
    return true;
}

bool gf_read_words(const char *const **list, gf_words *words, const json_t *array, const char *key,
                   gf_error *error) {
    gf_list *made = &words->lists[words->list_count++];
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *word = "";
        if (!gf_read_word(&word, words, json_array_get(array, i), key, error))
            return false;
        gf_list_add(made, word);
    }
    *list = (const char *const *)made->items;
    return true;
}

const char *gf_keep(gf_words *words, const char *format, ...) {
    GF_AUTO(gf_text) text = {0};
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(&text, format, arguments);
    va_end(arguments);
    gf_list_add(&words->strings, gf_string(&text));
    return words->strings.items[words->strings.count - 1];
}

void gf_words_free(gf_words *words) {
    gf_list_free(&words->strings);
    for (size_t i = 0; i < words->list_count; i++)
        gf_list_free(&words->lists[i]);
}
