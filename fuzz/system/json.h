/* jansson, with our errors, our files and any bytes as strings. */
#ifndef GRIDFUZZ_JSON_H
#define GRIDFUZZ_JSON_H

#include "support/files.h"

#include <jansson.h>

/* Any bytes as a string that is safe to show. */
json_t *gf_json_text(const char *data, size_t size);
json_t *gf_json_string(const char *string);
/* The same, but exact: a path or a command's word must come back as it was. */
json_t *gf_json_exact(const char *string);
gf_path gf_json_path(const json_t *exact);
json_t *gf_json_list(const gf_list *list);
void gf_json_to_list(gf_list *list, const json_t *array);

/* "" and 0 for what is missing. */
const char *gf_json_get(const json_t *object, const char *key) __attribute__((returns_nonnull));
gf_name gf_json_name(const json_t *object, const char *key);
int64_t gf_json_count(const json_t *object, const char *key);
double gf_json_number(const json_t *object, const char *key);

/* The object or array at `key`, made if it is not there. */
json_t *gf_json_object_at(json_t *object, const char *key);
json_t *gf_json_array_at(json_t *object, const char *key);

void gf_json_dump(gf_text *text, const json_t *value, bool indented);
bool gf_json_write(const char *path, const json_t *value, gf_error *error);

/* Reads a stored object whose format version is from 1 to `newest`. */
gf_read_status gf_json_read(json_t **value, const char *path, int newest, gf_error *error);

#endif
