#include "subjects/named_code.h"

#include "description/description.h"
#include "host/cpu.h"
#include "subjects/build/build.h"
#include "subjects/build/flags.h"
#include "support/suggest.h"

#include <fcntl.h>
#include <unistd.h>

enum { LONGEST_NAME = 64 };

static bool read_words(gf_list *words, const json_t *list, const char *key, gf_error *error) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)))
            gf_list_add(words, json_string_value(json_array_get(list, i)));
    return (json_is_array(list) && words->count == json_array_size(list)) ||
           gf_fail(error, "%s: expected a list of strings", key);
}

static bool read_flags(gf_list *flags, const json_t *value, gf_error *error) {
    gf_error cause = {"expected one string, such as \"-Iinclude -DFAST\""};
    return !value ||
           (json_is_string(value) && gf_add_flags(flags, json_string_value(value), &cause)) ||
           gf_fail(error, "flags: %s", cause.message);
}

static bool read_needs(gf_list *needs, const json_t *value, gf_error *error) {
    bool ok = !value || read_words(needs, value, "needs", error);
    for (size_t i = 0; ok && i < needs->count; i++)
        ok = gf_check_cpu_feature(needs->items[i], error);
    return ok;
}

static bool has_only(json_t *object, const char *keys, gf_error *error) {
    GF_AUTO(gf_list) known = {0};
    gf_list_add_words(&known, keys);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!gf_list_has(&known, json_object_iter_key(at)))
            return gf_fail_unknown(error, "key", json_object_iter_key(at), &known);
    return true;
}

static const char *feature_lacking(const gf_code *code) {
    for (size_t i = 0; i < code->needs.count; i++)
        if (!gf_cpu_has(code->needs.items[i]))
            return code->needs.items[i];
    return NULL;
}

static bool read_piece(gf_code *code, json_t *value, gf_error *error) {
    if (json_is_string(value))
        return gf_code_add_file(code, GF_SOURCE, json_string_value(value), error);
    bool is_link = json_object_get(value, "link") != NULL;
    const char *key = is_link ? "link" : "command";
    GF_AUTO(gf_list) words = {0};
    if (!json_object_get(value, key))
        return gf_fail(error, "expected a file's name, {\"command\": [...]} or {\"link\": [...]}");
    if (!has_only(value, is_link ? "link flags needs" : "command needs", error) ||
        !read_words(&words, json_object_get(value, key), key, error) ||
        !read_flags(&code->flags, json_object_get(value, "flags"), error) ||
        !read_needs(&code->needs, json_object_get(value, "needs"), error))
        return false;
    /* What cannot run here may not have been built here either. */
    for (size_t i = 0; i < words.count && !feature_lacking(code); i++)
        if (!gf_code_add(code, is_link ? GF_LINK : GF_COMMAND, words.items[i], error))
            return false;
    return words.count > 0 || gf_fail(error, "%s: is empty", key);
}

static bool read_role(gf_code *code, const json_t *json, const char *key, gf_error *error) {
    gf_error cause;
    if (code->kind != GF_OWN || !json_object_get(json, key))
        return true;
    if (!read_piece(code, json_object_get(json, key), &cause))
        return gf_fail(error, "%s: %s", key, cause.message);
    return !feature_lacking(code) ||
           gf_fail(error, "%s: needs %s, which this CPU lacks", key, feature_lacking(code));
}

static bool read_roles(void *result, const gf_setup *given, gf_error *error) {
    gf_setup *setup = result;
    const json_t *json = given->described->json;
    const json_t *tolerance = json_object_get(json, "tolerance");
    if (tolerance && (!json_is_number(tolerance) || !gf_is_tolerance(json_number_value(tolerance))))
        return gf_fail(error, "tolerance: expected a number from 0 to below 1, such as 1e-9");
    /* These two are ways to do one thing, so an option for either overrides both. */
    if (setup->checker.kind == GF_OWN && !*setup->tolerance.s) {
        if (tolerance)
            setup->tolerance = gf_namef("%.15g", json_number_value(tolerance));
        if (!read_role(&setup->checker, json, "checker", error))
            return false;
    }
    return read_role(&setup->reference, json, "reference", error) &&
           read_role(&setup->validator, json, "validator", error) &&
           (setup->has_flags || read_flags(&setup->flags, json_object_get(json, "flags"), error));
}

/* Paths then mean what they would in options that were typed there. */
static bool in_its_folder(bool (*read)(void *, const gf_setup *, gf_error *), void *result,
                          const gf_setup *setup, gf_error *error) {
    gf_error cause;
    int here = open(".", O_PATH | O_CLOEXEC);
    if (here < 0)
        return gf_fail_errno(error, "open", ".");
    bool ok = chdir(gf_parent(setup->origin.s).s) == 0
                  ? read(result, setup, &cause)
                  : gf_fail_errno(&cause, "enter", "its folder");
    if (fchdir(here) != 0)
        ok = gf_fail_errno(&cause, "return to", "the working folder");
    close(here);
    return ok || gf_fail(error, "%s: %s", setup->origin.s, cause.message);
}

bool gf_take_named_code(gf_setup *setup, const char *path, gf_error *error) {
    setup->origin = gf_pathf("%s", path);
    return in_its_folder(read_roles, setup, setup, error);
}

static bool pick(gf_list *picked, json_t *named, const char *only, gf_error *error) {
    GF_AUTO(gf_list) all = {0};
    for (void *at = json_object_iter(named); at; at = json_object_iter_next(named, at)) {
        const char *name = json_object_iter_key(at);
        if (!*name || strchr(name, ',') || strlen(name) > LONGEST_NAME)
            return gf_fail(error, "subjects: a name has 1 to %d bytes, and no comma", LONGEST_NAME);
        gf_list_add(&all, name);
    }
    if (all.count == 0)
        return gf_fail(error, "subjects: expected names and code, as in {\"fast\": \"fast.c\"}");
    if (!only)
        gf_list_add_all(picked, &all);
    for (const char *rest = only; rest; rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        gf_name name = gf_namef("%.*s", (int)strcspn(rest, ","), rest);
        if (!gf_list_has(&all, name.s))
            return gf_fail_unknown(error, "subject", name.s, &all);
        if (!gf_list_has(picked, name.s))
            gf_list_add(picked, name.s);
    }
    return true;
}

static bool read_subjects(void *result, const gf_setup *setup, gf_error *error) {
    gf_named_subjects *subjects = result;
    json_t *named = json_object_get(setup->described->json, "subjects");
    GF_AUTO(gf_list) names = {0};
    if (!pick(&names, named, setup->only, error))
        return false;
    gf_name lacking = {""};
    for (size_t i = 0; i < names.count; i++) {
        GF_AUTO(gf_code) code = {.label = gf_namef("%s", names.items[i])};
        gf_error cause;
        if (!read_piece(&code, json_object_get(named, code.label.s), &cause))
            return gf_fail(error, "subjects.%s: %s", code.label.s, cause.message);
        if (feature_lacking(&code)) {
            lacking = gf_namef("%s needs %s", code.label.s, feature_lacking(&code));
            gf_list_add(&subjects->not_run, code.label.s);
        } else {
            gf_code_copy(GF_APPEND(subjects->items, subjects->count), &code);
        }
    }
    return subjects->count > 0 || gf_fail(error, "no subject runs on this CPU: %s", lacking.s);
}

bool gf_read_named_subjects(gf_named_subjects *subjects, const gf_setup *setup, gf_error *error) {
    if (setup->subject.kind == GF_OWN && *setup->origin.s &&
        json_object_get(setup->described->json, "subjects"))
        return in_its_folder(read_subjects, subjects, setup, error);
    return !setup->only || gf_fail(error, "--only picks among a description's subjects, and %s",
                                   setup->subject.kind == GF_OWN ? "none is named here"
                                                                 : "another subject is given");
}

void gf_named_subjects_free(gf_named_subjects *subjects) {
    for (size_t i = 0; i < subjects->count; i++)
        gf_code_free(&subjects->items[i]);
    free(subjects->items);
    gf_list_free(&subjects->not_run);
}

bool gf_take_named_subject(gf_setup *setup, gf_error *error) {
    GF_AUTO(gf_named_subjects) subjects = {0};
    if (!gf_read_named_subjects(&subjects, setup, error))
        return false;
    if (subjects.count > 1)
        return gf_fail(error, "%s: this takes one subject; pick it with --only NAME, such as %s",
                       setup->origin.s, subjects.items[0].label.s);
    if (subjects.count == 1)
        gf_code_copy(&setup->subject, subjects.items);
    gf_list_add_all(&setup->not_run, &subjects.not_run);
    setup->only = NULL;
    return true;
}
