/* jansson, with our errors, our files and our format versions. */
#ifndef GRIDFUZZ_JSON_H
#define GRIDFUZZ_JSON_H

#include "support/base.h"

#include <jansson.h>

/* Of every stored file and of --json. */
enum { GF_FORMAT_VERSION = 1 };

/* Any bytes as a string that is safe to show. */
json_t *gf_json_text(const char *data, size_t size);
json_t *gf_json_string(const char *string);
/* The same, but exact: a path or a command's word must come back as it was. */
json_t *gf_json_exact(const char *string);
json_t *gf_json_list(const gf_list *list);
void gf_json_to_list(gf_list *list, const json_t *array);

/* "" and 0 for what is missing. */
const char *gf_json_get(const json_t *object, const char *key) __attribute__((returns_nonnull));
int64_t gf_json_count(const json_t *object, const char *key);
double gf_json_number(const json_t *object, const char *key);
void gf_json_add_count(json_t *object, const char *key, int64_t more);
/* The object or array at `key`, made if it is not there. */
json_t *gf_json_object_at(json_t *object, const char *key);
json_t *gf_json_array_at(json_t *object, const char *key);

void gf_json_dump(gf_text *text, const json_t *value, bool indented);
bool gf_json_write(const char *path, const json_t *value, gf_error *error);

/* Reads a stored object. On failure `*too_new` tells a later release's file from a damaged one. */
json_t *gf_json_read(const char *path, bool *too_new, gf_error *error);

#endif
