#include "description/version_1.h"

typedef struct {
    gf_shape *shape;
    gf_words *words;
    json_t *json;
} reader;

static bool read_range(int64_t *min, int64_t *max, const json_t *value, const char *key,
                       const char *name, gf_error *error) {
    const json_int_t bound = (json_int_t)1 << 62;
    json_int_t ends[2];
    if (!value || json_unpack((json_t *)value, "[II!]", &ends[0], &ends[1]) != 0)
        return gf_fail(error, "%s.%s: expected [least, most], two whole numbers", key, name);
    if (ends[0] <= -bound || ends[1] >= bound)
        return gf_fail(error, "%s.%s: must stay within 2^62 of zero", key, name);
    *min = ends[0];
    *max = ends[1];
    return true;
}

static bool read_limits(reader *d, const gf_list *names, gf_error *error) {
    const json_t *limits = json_object_get(d->json, "limits");
    if (limits && !json_is_object(limits))
        return gf_fail(error, "limits: expected an object such as {\"R\": [1, 8]}");
    if (names->count > GF_MAX_HEADER)
        return gf_fail(error, "header: has more than %d names", GF_MAX_HEADER);
    if (!gf_has_only_keys(limits, "limits", names, error))
        return false;
    for (size_t i = 0; i < names->count; i++) {
        gf_limit *limit = &d->shape->header[i];
        gf_list_add(&d->words->strings, names->items[i]);
        limit->name = d->words->strings.items[d->words->strings.count - 1];
        if (!read_range(&limit->min, &limit->max, json_object_get(limits, limit->name), "limits",
                        limit->name, error))
            return false;
    }
    return true;
}

static bool read_header(reader *d, gf_error *error) {
    const json_t *header = json_object_get(d->json, "header");
    if (header && !json_is_string(header))
        return gf_fail(error, "header: expected names in one string, such as \"R C\"");
    gf_list names = {0};
    gf_list_add_words(&names, gf_json_get(d->json, "header"));
    bool ok = read_limits(d, &names, error);
    gf_list_free(&names);
    return ok;
}

static bool read_cells(reader *d, gf_error *error) {
    json_t *cells = json_object_get(d->json, "cells");
    if (json_is_object(cells)) {
        json_int_t ends[2];
        if (!gf_has_only(cells, "cells", "min max", error))
            return false;
        if (json_unpack(cells, "{sIsI}", "min", &ends[0], "max", &ends[1]) != 0)
            return gf_fail(error, "cells: min and max must both be whole numbers");
        d->shape->cell_min = ends[0];
        d->shape->cell_max = ends[1];
        return true;
    }
    if (json_array_size(cells) == 0 || json_array_size(cells) > 256)
        return gf_fail(error,
                       "cells: expected a list of 1 to 256 values, or {\"min\": A, \"max\": B}");
    return gf_read_words(&d->shape->cells, d->words, cells, "cells", error);
}

static bool read_counts(reader *d, gf_error *error) {
    json_t *counts = json_object_get(d->json, "counts");
    if (counts && (!json_is_object(counts) || json_object_size(counts) > GF_MAX_RULES))
        return gf_fail(error, "counts: expected an object of at most %d ranges", GF_MAX_RULES);
    gf_count *count = d->shape->counts;
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at), count++) {
        count->cell = json_object_iter_key(at);
        if (!read_range(&count->min, &count->max, json_object_iter_value(at), "counts", count->cell,
                        error))
            return false;
    }
    return true;
}

/* People count rows and columns from 1, and from -1 at the far end. */
static bool read_fixed(reader *d, gf_error *error) {
    const json_t *list = json_object_get(d->json, "fixed");
    if (list && (!json_is_array(list) || json_array_size(list) > GF_MAX_RULES))
        return gf_fail(error, "fixed: expected a list of at most %d cells", GF_MAX_RULES);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        json_t *value = NULL;
        json_int_t at[2];
        if (!gf_has_only(entry, "fixed", "row column value", error))
            return false;
        if (json_unpack(entry, "{sIsIso}", "row", &at[0], "column", &at[1], "value", &value) != 0)
            return gf_fail(error, "fixed: expected {\"row\": 1, \"column\": -1, \"value\": \"0\"}");
        for (int k = 0; k < 2; k++)
            if (at[k] == 0 || at[k] > GF_MAX_SIDE || at[k] < -GF_MAX_SIDE)
                return gf_fail(error,
                               "fixed: rows and columns count from 1, or from -1 at the end");
        gf_fixed *fixed = &d->shape->fixed[i];
        *fixed = (gf_fixed){(int)at[0] - (at[0] > 0), (int)at[1] - (at[1] > 0), NULL};
        if (!gf_read_word(&fixed->cell, d->words, value, "fixed.value", error))
            return false;
    }
    return true;
}

static bool read_words(reader *d, gf_error *error) {
    gf_shape *shape = d->shape;
    const struct {
        const char *key, **word;
    } words[] = {{"rows", &shape->rows},
                 {"columns", &shape->columns},
                 {"separator", &shape->separator},
                 {"border", &shape->border},
                 {"clock", &shape->clock}};
    for (size_t i = 0; i < GF_COUNT(words); i++)
        if (!gf_read_word(words[i].word, d->words, json_object_get(d->json, words[i].key),
                          words[i].key, error))
            return false;
    return true;
}

bool gf_read_shape(gf_shape *shape, gf_words *words, json_t *json, gf_error *error) {
    reader d = {shape, words, json};
    return read_header(&d, error) && read_words(&d, error) && read_cells(&d, error) &&
           read_counts(&d, error) && read_fixed(&d, error);
}
