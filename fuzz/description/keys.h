/* What the readers of both versions of a description share. */
#ifndef GRIDFUZZ_KEYS_H
#define GRIDFUZZ_KEYS_H

#include "input/layout.h"
#include "system/json.h"

/* The words that a shape or a layout points to. All zeros to start with. */
typedef struct {
    gf_list strings;
    gf_list lists[GF_MAX_NAMES + GF_MAX_GRIDS + 1];
    size_t list_count;
} gf_words;

void gf_words_free(gf_words *words);
const char *gf_keep(gf_words *words, const char *format, ...) GF_PRINTF(2);

/* `where` starts the error, unless it is empty. */
bool gf_has_only_keys(const json_t *object, const char *where, const gf_list *known,
                      gf_error *error);
bool gf_has_only(const json_t *object, const char *where, const char *keys, gf_error *error);

/* A string or an integer. With no value, `word` stays as it is. */
bool gf_read_word(const char **word, gf_words *words, const json_t *value, const char *key,
                  gf_error *error);
/* The elements of an array. The list ends in NULL. */
bool gf_read_words(const char *const **list, gf_words *words, const json_t *array, const char *key,
                   gf_error *error);

/* With a relative error of 1, a 0 would pass for any number. */
static inline bool gf_is_tolerance(double value) {
    return value >= 0 && value < 1;
}

#endif
