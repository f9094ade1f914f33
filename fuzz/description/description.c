#include "description/description.h"

#include "description/sections.h"
#include "description/version_1.h"
#include "input/draw.h"
#include "support/files.h"
#include "support/lines.h"

#include <ctype.h>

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
           gf_read_shape(&d->sim.shape, &d->words, d->json, error) &&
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
