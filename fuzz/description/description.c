#include "description/description.h"

#include "description/sections.h"
#include "input/draw.h"
#include "support/files.h"
#include "support/lines.h"

#include <ctype.h>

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

static bool read_limits(gf_description *d, const gf_list *names, gf_error *error) {
    const json_t *limits = json_object_get(d->json, "limits");
    if (limits && !json_is_object(limits))
        return gf_fail(error, "limits: expected an object such as {\"R\": [1, 8]}");
    if (names->count > GF_MAX_HEADER)
        return gf_fail(error, "header: has more than %d names", GF_MAX_HEADER);
    if (!gf_has_only_keys(limits, "limits", names, error))
        return false;
    for (size_t i = 0; i < names->count; i++) {
        gf_limit *limit = &d->sim.shape.header[i];
        gf_list_add(&d->words.strings, names->items[i]);
        limit->name = d->words.strings.items[d->words.strings.count - 1];
        if (!read_range(&limit->min, &limit->max, json_object_get(limits, limit->name), "limits",
                        limit->name, error))
            return false;
    }
    return true;
}

static bool read_header(gf_description *d, gf_error *error) {
    const json_t *header = json_object_get(d->json, "header");
    if (header && !json_is_string(header))
        return gf_fail(error, "header: expected names in one string, such as \"R C\"");
    gf_list names = {0};
    gf_list_add_words(&names, gf_json_get(d->json, "header"));
    bool ok = read_limits(d, &names, error);
    gf_list_free(&names);
    return ok;
}

static bool read_cells(gf_description *d, gf_error *error) {
    json_t *cells = json_object_get(d->json, "cells");
    if (json_is_object(cells)) {
        json_int_t ends[2];
        if (!gf_has_only(cells, "cells", "min max", error))
            return false;
        if (json_unpack(cells, "{sIsI}", "min", &ends[0], "max", &ends[1]) != 0)
            return gf_fail(error, "cells: min and max must both be whole numbers");
        d->sim.shape.cell_min = ends[0];
        d->sim.shape.cell_max = ends[1];
        return true;
    }
    if (json_array_size(cells) == 0 || json_array_size(cells) > 256)
        return gf_fail(error,
                       "cells: expected a list of 1 to 256 values, or {\"min\": A, \"max\": B}");
    return gf_read_words(&d->sim.shape.cells, &d->words, cells, "cells", error);
}

static bool read_counts(gf_description *d, gf_error *error) {
    json_t *counts = json_object_get(d->json, "counts");
    if (counts && (!json_is_object(counts) || json_object_size(counts) > GF_MAX_RULES))
        return gf_fail(error, "counts: expected an object of at most %d ranges", GF_MAX_RULES);
    gf_count *count = d->sim.shape.counts;
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at), count++) {
        count->cell = json_object_iter_key(at);
        if (!read_range(&count->min, &count->max, json_object_iter_value(at), "counts", count->cell,
                        error))
            return false;
    }
    return true;
}

/* People count rows and columns from 1, and from -1 at the far end. */
static bool read_fixed(gf_description *d, gf_error *error) {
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
        gf_fixed *fixed = &d->sim.shape.fixed[i];
        *fixed = (gf_fixed){(int)at[0] - (at[0] > 0), (int)at[1] - (at[1] > 0), NULL};
        if (!gf_read_word(&fixed->cell, &d->words, value, "fixed.value", error))
            return false;
    }
    return true;
}

static bool read_words(gf_description *d, gf_error *error) {
    gf_shape *shape = &d->sim.shape;
    const struct {
        const char *key, **word;
    } words[] = {{"rows", &shape->rows},
                 {"columns", &shape->columns},
                 {"separator", &shape->separator},
                 {"border", &shape->border},
                 {"clock", &shape->clock}};
    for (size_t i = 0; i < GF_COUNT(words); i++)
        if (!gf_read_word(words[i].word, &d->words, json_object_get(d->json, words[i].key),
                          words[i].key, error))
            return false;
    return true;
}

#define SHARED_KEYS                                                                                \
    "$schema version limits clock reference subjects flags validator checker tolerance generator " \
    "symmetries "

static bool read_symmetries(gf_description *d, const gf_domain *domain, gf_error *error) {
    const json_t *list = json_object_get(d->json, "symmetries");
    if (list && !json_is_array(list))
        return gf_fail(error,
                       "symmetries: expected a list such as [\"mirror\", \"flip\", \"transpose\"]");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_is_string(json_array_get(list, i))
                               ? json_string_value(json_array_get(list, i))
                               : "";
        gf_symmetry how = 0;
        gf_error cause;
        while (how < GF_SYMMETRIES && strcmp(gf_symmetry_names[how], name) != 0)
            how++;
        if (how == GF_SYMMETRIES)
            return gf_fail(error, "symmetries[%zu]: expected \"mirror\", \"flip\" or \"transpose\"",
                           i);
        if (!gf_check_symmetry(domain, how, &cause))
            return gf_fail(error, "symmetries: \"%s\" %s", name, cause.message);
        d->symmetries |= 1U << how;
    }
    return true;
}

static bool read_shape(gf_description *d, gf_error *error) {
    gf_domain domain;
    return gf_has_only(d->json, "",
                       SHARED_KEYS "header rows columns cells separator counts border fixed",
                       error) &&
           read_header(d, error) && read_words(d, error) && read_cells(d, error) &&
           read_counts(d, error) && read_fixed(d, error) &&
           gf_domain_init(&domain, &d->sim, GF_SCOPE_JUDGE, NULL, error) &&
           read_symmetries(d, &domain, error);
}

static bool read_layout(gf_description *d, gf_error *error) {
    gf_domain domain;
    d->sim.shape.layout = &d->layout;
    return gf_has_only(d->json, "", SHARED_KEYS "input require outputs", error) &&
           gf_compile_layout(&d->layout, &d->words, d->json, error) &&
           gf_domain_init(&domain, &d->sim, GF_SCOPE_JUDGE, NULL, error) &&
           gf_try_expressions(&domain, error) && read_symmetries(d, &domain, error);
}

static bool read_either_version(gf_description *d, gf_error *error) {
    if (!json_is_object(d->json))
        return gf_fail(error, "expected one JSON object");
    int64_t version = gf_json_count(d->json, "version");
    if (version < 1 || version > GF_DESCRIPTION_VERSION)
        return gf_fail(error, "version: must be 1 or %d, with no quotes or point",
                       GF_DESCRIPTION_VERSION);
    if (version > 1 && json_object_get(d->json, "rows") && !json_object_get(d->json, "input"))
        return gf_fail(error, "version: must be 1 where the grid's keys are at the top; version 2 "
                              "lists sections in \"input\"");
    return version == 1 ? read_shape(d, error) : read_layout(d, error);
}

static const char *name_after(gf_description *d, const char *origin) {
    const char *base = gf_base_name(origin);
    gf_list_addf(&d->words.strings, "%.*s", (int)gf_min(40, (int64_t)strcspn(base, ".")), base);
    char *name = d->words.strings.items[d->words.strings.count - 1];
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && (*at != '-' || at == name))
            *at = '_';
    return *name ? name : "grid";
}

gf_description *gf_description_of(json_t *json, const char *origin, gf_error *error) {
    gf_description *d = gf_zalloc(sizeof *d);
    d->json = json_incref(json);
    d->sim.name = name_after(d, origin);
    gf_error cause;
    if (read_either_version(d, &cause))
        return d;
    gf_set_error(error, "%s: %s", origin, cause.message);
    gf_description_free(d);
    return NULL;
}

/* Titles and comments above the object become blanks, so that line numbers stay true. */
static void blank_titles(gf_text *text) {
    for (char *line = text->data; line && *line;) {
        size_t size = strcspn(line, "\n");
        if (memchr(line, '{', size) || memchr(line, '"', size) || line[strspn(line, " \t")] == '[')
            return;
        memset(line, ' ', size);
        line += size + 1;
    }
}

bool gf_names_description(const char *path) {
    return strcasecmp(gf_extension(path), ".json") == 0;
}

gf_description *gf_description_parse(const char *text, const char *origin, gf_error *error) {
    json_error_t syntax;
    json_auto_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &syntax);
    if (json)
        return gf_description_of(json, origin, error);
    gf_set_error(error, "%s:%d:%d: %s", origin, syntax.line, syntax.column, syntax.text);
    return NULL;
}

gf_description *gf_description_read(const char *path, gf_error *error) {
    GF_AUTO(gf_text) text = {0};
    if (!gf_read_clean_text(&text, path, 1 << 20, error))
        return NULL;
    blank_titles(&text);
    return gf_description_parse(gf_string(&text), path, error);
}

void gf_description_free(gf_description *description) {
    if (!description)
        return;
    json_decref(description->json);
    gf_words_free(&description->words);
    free(description);
}
