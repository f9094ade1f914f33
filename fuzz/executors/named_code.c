#include "executors/named_code.h"

#include "description/code_keys.h"
#include "executors/build/build.h"
#include "executors/build/flags.h"
#include "support/suggest.h"
#include "system/cpu.h"

#include <fcntl.h>
#include <unistd.h>

static const char *feature_lacking(const gf_code *code) {
    for (size_t i = 0; i < code->needs.count; i++)
        if (!gf_cpu_has(code->needs.items[i]))
            return code->needs.items[i];
    return NULL;
}

static bool find_piece(gf_code *code, const gf_piece *piece, gf_error *error) {
    static const gf_code_kind kinds[] = {[GF_PIECE_FILE] = GF_SOURCE,
                                         [GF_PIECE_COMMAND] = GF_COMMAND,
                                         [GF_PIECE_LINK] = GF_LINK,
                                         [GF_PIECE_GIT] = GF_REVISION};
    gf_list_add_all(&code->needs, &piece->needs);
    code->call = piece->call ? gf_strdup(piece->call) : NULL;
    bool ok = gf_add_flags(&code->flags, piece->flags, error);
    for (size_t i = 0; ok && i < code->needs.count; i++)
        ok = gf_check_cpu_feature(code->needs.items[i], error);
    /* What cannot run here may not have been built here either. */
    for (size_t i = 0; ok && i < piece->words.count && !feature_lacking(code); i++)
        ok = gf_code_add_file(code, kinds[piece->kind], piece->words.items[i], error);
    return ok;
}

static bool find_role(gf_code *code, const gf_piece *piece, gf_error *error) {
    gf_error cause;
    if (code->kind != GF_OWN || piece->kind == GF_NO_PIECE)
        return true;
    if (!find_piece(code, piece, &cause))
        return gf_fail(error, "%s: %s", piece->name, cause.message);
    return !feature_lacking(code) ||
           gf_fail(error, "%s: needs %s, which this CPU lacks", piece->name, feature_lacking(code));
}

static bool read_roles(void *result, const gf_config *given, gf_error *error) {
    gf_config *config = result;
    GF_AUTO(gf_code_keys) keys = {0};
    gf_error cause;
    if (!gf_read_code_keys(&keys, given->described, error))
        return false;
    /* These two are ways to do one thing, so an option for either overrides both. */
    if (config->checker.kind == GF_OWN && !*config->tolerance.s) {
        if (keys.has_tolerance)
            config->tolerance = gf_namef("%.15g", keys.tolerance);
        if (!find_role(&config->checker, &keys.checker, error))
            return false;
    }
    if (!config->has_flags && !gf_add_flags(&config->flags, keys.flags, &cause))
        return gf_fail(error, "flags: %s", cause.message);
    config->names_reference = config->reference.kind == GF_OWN;
    config->names_subjects = keys.subject_count > 0;
    /* Its first file is mostly glue, which the subjects may share. */
    if (config->reference.kind == GF_OWN && keys.reference.kind == GF_PIECE_LINK)
        config->reference.label = gf_namef("reference");
    return find_role(&config->reference, &keys.reference, error) &&
           find_role(&config->generator, &keys.generator, error) &&
           find_role(&config->validator, &keys.validator, error);
}

/* Paths then mean what they would in options that were typed there. */
static bool in_its_folder(bool (*read)(void *, const gf_config *, gf_error *), void *result,
                          const gf_config *config, gf_error *error) {
    gf_error cause;
    int here = open(".", O_PATH | O_CLOEXEC);
    if (here < 0)
        return gf_fail_errno(error, "open", ".");
    bool ok = chdir(gf_parent(config->origin.s).s) == 0
                  ? read(result, config, &cause)
                  : gf_fail_errno(&cause, "enter", "its folder");
    if (fchdir(here) != 0)
        ok = gf_fail_errno(&cause, "return to", "the working folder");
    close(here);
    return ok || gf_fail(error, "%s: %s", config->origin.s, cause.message);
}

bool gf_take_named_code(gf_config *config, const char *path, gf_error *error) {
    config->origin = gf_pathf("%s", path);
    return in_its_folder(read_roles, config, config, error);
}

static bool pick(gf_list *picked, const gf_code_keys *keys, const char *only, gf_error *error) {
    GF_AUTO(gf_list) all = {0};
    for (size_t i = 0; i < keys->subject_count; i++)
        gf_list_add(&all, keys->subjects[i].name);
    if (!only)
        gf_list_add_all(picked, &all);
    for (const char *rest = only; rest; rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        gf_name name = gf_namef("%.*s", (int)strcspn(rest, ","), rest);
        if (!gf_list_has(&all, name.s))
            return gf_fail_unknown(error, "subject", name.s, &all);
        gf_list_add(picked, name.s);
    }
    return true;
}

static bool read_subjects(void *result, const gf_config *config, gf_error *error) {
    gf_named_subjects *subjects = result;
    GF_AUTO(gf_code_keys) keys = {0};
    GF_AUTO(gf_list) names = {0};
    if (!gf_read_code_keys(&keys, config->described, error) ||
        !pick(&names, &keys, config->only, error))
        return false;
    gf_name lacking = {""};
    for (size_t i = 0; i < keys.subject_count; i++) {
        if (!gf_list_has(&names, keys.subjects[i].name))
            continue;
        GF_AUTO(gf_code) code = {.label = gf_namef("%s", keys.subjects[i].name)};
        gf_error cause;
        if (!find_piece(&code, &keys.subjects[i], &cause))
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

bool gf_read_named_subjects(gf_named_subjects *subjects, const gf_config *config, gf_error *error) {
    if (config->subject.kind == GF_OWN && config->names_subjects)
        return in_its_folder(read_subjects, subjects, config, error);
    return !config->only || gf_fail(error, "--only picks among a description's subjects, and %s",
                                    config->subject.kind == GF_OWN ? "none is named here"
                                                                   : "another subject is given");
}

void gf_named_subjects_free(gf_named_subjects *subjects) {
    for (size_t i = 0; i < subjects->count; i++)
        gf_code_free(&subjects->items[i]);
    free(subjects->items);
    gf_list_free(&subjects->not_run);
}

void gf_renew_named_subject(gf_config *config) {
    GF_AUTO(gf_named_subjects) subjects = {0};
    gf_config asking = *config;
    asking.only = config->subject.label.s;
    if (!config->names_subjects || !*asking.only ||
        !in_its_folder(read_subjects, &subjects, &asking, GF_UNHEEDED))
        return;
    gf_code_free(&config->subject);
    gf_code_copy(&config->subject, subjects.items);
}

bool gf_take_named_subject(gf_config *config, gf_error *error) {
    GF_AUTO(gf_named_subjects) subjects = {0};
    if (!gf_read_named_subjects(&subjects, config, error))
        return false;
    if (subjects.count > 1)
        return gf_fail(error, "%s: this takes one subject; pick it with --only NAME, such as %s",
                       config->origin.s, subjects.items[0].label.s);
    if (subjects.count == 1)
        gf_code_copy(&config->subject, subjects.items);
    gf_list_add_all(&config->not_run, &subjects.not_run);
    config->only = NULL;
    return true;
}

bool gf_take_subject_for_reference(gf_config *config, gf_error *error) {
    GF_AUTO(gf_named_subjects) subjects = {0};
    if (config->reference.kind != GF_REVISION)
        return true;
    if (!gf_read_named_subjects(&subjects, config, error))
        return false;
    if (subjects.count > 0)
        gf_code_copy(&config->subject, subjects.items);
    return true;
}
