#include "system/json.h"

#include "support/escape.h"
#include "support/files.h"

json_t *gf_json_text(const char *data, size_t size) {
    gf_text safe = {0};
    gf_escape_plain(&safe, data, size);
    json_t *string = json_stringn(gf_string(&safe), safe.size);
    gf_text_free(&safe);
    return string;
}

json_t *gf_json_string(const char *string) {
    return gf_json_text(string, strlen(string));
}

/* What is not UTF-8 becomes an array of its bytes. */
json_t *gf_json_exact(const char *string) {
    json_t *value = json_string(string);
    if (value)
        return value;
    for (value = json_array(); *string; string++)
        json_array_append_new(value, json_integer((unsigned char)*string));
    return value;
}

json_t *gf_json_list(const gf_list *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, gf_json_exact(list->items[i]));
    return array;
}

static gf_text text_of_exact(const json_t *exact) {
    gf_text bytes = gf_textf("%s", json_is_string(exact) ? json_string_value(exact) : "");
    for (size_t i = 0; i < json_array_size(exact); i++)
        gf_text_printf(&bytes, "%c", (int)json_integer_value(json_array_get(exact, i)));
    return bytes;
}

gf_path gf_json_path(const json_t *exact) {
    GF_AUTO(gf_text) path = text_of_exact(exact);
    return gf_pathf("%s", path.data);
}

void gf_json_to_list(gf_list *list, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        GF_AUTO(gf_text) item = text_of_exact(json_array_get(array, i));
        gf_list_add(list, item.data);
    }
}

const char *gf_json_get(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

gf_name gf_json_name(const json_t *object, const char *key) {
    return gf_namef("%s", gf_json_get(object, key));
}

int64_t gf_json_count(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

double gf_json_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

json_t *gf_json_object_at(json_t *object, const char *key) {
    if (!json_is_object(json_object_get(object, key)))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

json_t *gf_json_array_at(json_t *object, const char *key) {
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static int append(const char *data, size_t size, void *text) {
    gf_text_add(text, data, size);
    return 0;
}

void gf_json_dump(gf_text *text, const json_t *value, bool indented) {
    json_dump_callback(value, append, text,
                       JSON_REAL_PRECISION(10) | (indented ? JSON_INDENT(2) : JSON_COMPACT));
}

bool gf_json_write(const char *path, const json_t *value, gf_error *error) {
    gf_text text = {0};
    gf_json_dump(&text, value, true);
    gf_text_puts(&text, "\n");
    bool ok = gf_write_file(path, &text, error);
    gf_text_free(&text);
    return ok;
}

gf_read_status gf_json_read(json_t **value, const char *path, int newest, gf_error *error) {
    GF_AUTO(gf_text) text = {0};
    if (!gf_read_file(&text, path, error))
        return GF_DAMAGED;
    json_error_t syntax;
    *value = json_loadb(gf_string(&text), text.size, 0, &syntax);
    int64_t version = gf_json_count(*value, "version");
    if (!*value)
        gf_set_error(error, "%s:%d:%d: %s", path, syntax.line, syntax.column, syntax.text);
    else if (version < 1)
        gf_set_error(error, "%s:1: has no format version", path);
    else if (version > newest)
        gf_set_error(error, "%s: has format version %lld; a later gridfuzz wrote it", path,
                     (long long)version);
    else
        return GF_READ;
    return version > newest ? GF_TOO_NEW : GF_DAMAGED;
}
