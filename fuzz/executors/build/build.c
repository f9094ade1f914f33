#include "executors/build/build.h"

#include "executors/build/flags.h"
#include "executors/build/language.h"
#include "executors/build/model_build.h"
#include "support/escape.h"
#include "support/tree.h"
#include "system/scratch.h"

#include <ctype.h>
#include <unistd.h>

#define ADDRESS_OF(name) &name,
static const gf_language *const languages[] = {GF_LANGUAGES(ADDRESS_OF)};

static bool find_language(const gf_language **found, const char *file, gf_code_kind kind) {
    gf_name extension = gf_namef("%s", gf_extension(file));
    for (char *at = extension.s; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    for (size_t i = 0; i < GF_COUNT(languages); i++) {
        *found = languages[i];
        if ((kind != GF_LINK || (*found)->has_models) &&
            (gf_has_word((*found)->extensions, extension.s) ||
             (*found == &gf_rust && gf_is_cargo_manifest(file))))
            return true;
    }
    return false;
}

/* Objects go with any language, so the first source decides. */
static const gf_language *language_of(const gf_code *code, gf_error *error) {
    const char *file = code->words.items[0];

    const gf_language *language = NULL;
    if (find_language(&language, gf_first_source(code), code->kind))
        return language;
    if (code->kind == GF_LINK && (code->call || gf_is_object(file) || gf_is_assembly(file)))
        return &gf_native;
    GF_AUTO(gf_text) known = {0};
    for (size_t i = 0; i < GF_COUNT(languages); i++)
        if (code->kind != GF_LINK || languages[i]->has_models)
            gf_text_printf(&known, " %s", languages[i]->extensions);
    gf_set_error(error, "%s: the name must end in one of%s%s", gf_relative(file).s,
                 gf_string(&known),
                 code->kind == GF_LINK ? "" : "; run anything else as -- COMMAND");
    return NULL;
}

static bool has_one_language(const gf_code *code, const gf_language *language, gf_error *error) {
    for (size_t i = 0; i < code->words.count; i++) {
        const char *file = code->words.items[i];
        const gf_language *own = NULL;
        if (!gf_is_object(file) &&
            (find_language(&own, file, code->kind) ? own : &gf_native) != language)
            return gf_fail(error,
                           "%s: cannot be linked with %s, which is in another language; build it "
                           "into a library first",
                           gf_relative(file).s, gf_relative(code->words.items[0]).s);
    }
    return language == &gf_native || code->kind != GF_LINK || code->description ||
           gf_fail(error,
                   "%s: can be linked only as a model or a call, which needs a description; give a "
                   "program as --source",
                   gf_relative(code->words.items[0]).s);
}

bool gf_code_add_file(gf_code *code, gf_code_kind kind, const char *file, gf_error *error) {
    GF_AUTO(gf_text) start = {0};
    if (!gf_code_add(code, kind, file, error))
        return false;
    if (kind != GF_SOURCE || language_of(code, GF_UNHEEDED) || !gf_is_file(file) ||
        !gf_read_start(&start, file, 4, GF_UNHEEDED) ||
        !(gf_starts_with(gf_string(&start), "\177ELF") || gf_starts_with(gf_string(&start), "#!")))
        return true;
    code->kind = GF_COMMAND;
    return access(file, X_OK) == 0 ||
           gf_fail(error, "%s: is a program, but may not be run; see chmod +x", file);
}

static bool has_tool(const gf_language *language) {
    GF_AUTO(gf_list) tools = {0};
    gf_path found;
    gf_list_add_words(&tools, language->tools);
    for (size_t i = 0; i < tools.count; i++)
        if (gf_which(&found, tools.items[i]))
            return true;
    return false;
}

static void follow_link(gf_build *build) {
    gf_path real;
    char **word = build->code->words.items;
    if (readlink(*word, real.s, 1) < 0 || !realpath(*word, real.s) ||
        strcmp(gf_extension(real.s), gf_extension(*word)) != 0)
        return;
    free(*word);
    build->file = *word = gf_strdup(real.s);
}

static bool build_files(gf_build *build, gf_error *error) {
    gf_code *code = build->code;
    gf_path shown = gf_relative(build->file);
    const gf_language *language = language_of(code, error);
    if (!language || !has_one_language(code, language, error))
        return false;
    if (!has_tool(language))
        return gf_fail(error, "%s: cannot be built here; install one of: %s", shown.s,
                       language->tools);
    for (size_t i = 0; i < code->words.count; i++)
        if (gf_is_nasm(code->words.items[i]) && !gf_which(&(gf_path){""}, "nasm"))
            return gf_fail(error, "%s: cannot be built here; install one of: nasm",
                           gf_relative(code->words.items[i]).s);
    if (language->follows_links && !*code->commit.s) /* those would lead to today's files */
        follow_link(build);
    code->folder = gf_parent(gf_normal(build->file).s);
    for (size_t i = 0; i < code->words.count; i++)
        if (!gf_snapshot_add(code, code->words.items[i], error))
            return false;
    if (language->build(build, error))
        return true;
    if (build->complaints.size == 0)
        return false;
    gf_text_truncate(&build->complaints,
                     build->complaints.size - gf_ends_with(build->complaints.data, "\n"));
    gf_warn("%s", build->complaints.data);
    return gf_fail(error, "%s: does not build", *code->label.s ? code->label.s : shown.s);
}

/* A command runs where it lies, since it may need what lies around it. Its own file is copied all
 * the same, for a finding to hold, and for the run to go on with if the user changes it. */
static bool take_command(gf_code *code, gf_error *error) {
    if (!gf_exists(code->words.items[0]))
        return gf_fail(error, "%s: command not found", code->words.items[0]);
    GF_AUTO(gf_text) lines = {0};
    for (size_t i = 0; i < code->words.count; i++) {
        const char *word = code->words.items[i];
        if (word[0] == '/' && gf_is_file(word))
            gf_add_file_hash(&lines, word, word, GF_UNHEEDED);
    }
    code->command_hash = gf_hash(gf_string(&lines), lines.size);
    code->command_stamp = gf_command_stamp(code);
    code->folder = gf_normal(".");
    gf_executable *build = &code->builds[code->build_count++];
    gf_list_add_all(&build->plain, &code->words);
    gf_list_add_all(&build->by_hand, &code->words);
    build->is_native = code->words.count == 1;
    return !code->command_stamp || gf_snapshot_add(code, gf_command_file(code), error);
}

static bool is_due(const gf_code *code) {
    return code->kind != GF_OWN && code->build_count == 0;
}

static bool is_native(const gf_code *code) {
    return is_due(code) && gf_language_of(code) == &gf_native;
}

static bool work_ahead(gf_code *const *codes, size_t count, gf_build_progress *progress,
                       gf_error *error) {
    gf_code **some = gf_alloc(count * sizeof(gf_code *));
    size_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_native(codes[i]) && codes[i]->description) {
            codes[i]->is_model = true; /* until it is known */
            some[taken++] = codes[i];
        }
    }
    gf_preprocess_ahead(some, taken);
    bool ok = true;
    for (size_t i = 0; ok && i < taken; i++)
        ok = gf_find_out_if_model(some[i], error);
    taken = 0;
    for (size_t i = 0; ok && i < count; i++)
        if (is_native(codes[i]))
            some[taken++] = codes[i];
    gf_compile_ahead(some, taken, progress);
    free(some);
    return ok;
}

static bool build_code(gf_code *code, gf_build_plan plan, gf_error *error) {
    if (code->kind == GF_COMMAND)
        return take_command(code, error);
    gf_build build = {.code = code,
                      .sim = plan.sim,
                      .file = code->words.items[0],
                      .memory_limit = plan.memory_limit};
    bool ok = build_files(&build, error);
    gf_text_free(&build.complaints);
    return ok;
}

bool gf_build_codes(gf_code *const *codes, size_t count, gf_build_plan plan, gf_error *error) {
    gf_path journal = {""};
    for (size_t i = 0; i < count; i++) {
        if (!is_due(codes[i]))
            continue;
        if ((!*journal.s && !gf_scratch_folder(&journal, "journal", error)) ||
            !gf_scratch_folder(&codes[i]->snapshot, "snapshot", error))
            return false;
        codes[i]->journal = journal;
        if (codes[i]->units.count == 0)
            gf_list_add_all(&codes[i]->units, &codes[i]->words);
    }
    bool ok = work_ahead(codes, count, plan.progress, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = !is_due(codes[i]) || build_code(codes[i], plan, error);
    return ok;
}

const gf_language *gf_language_of(const gf_code *code) {
    return code->kind == GF_SOURCE || code->kind == GF_LINK ? language_of(code, GF_UNHEEDED) : NULL;
}

bool gf_find_module(gf_path *file, const gf_code *code, const char *log) {
    const gf_language *language = gf_language_of(code);
    return language && language->find_module && language->find_module(file, code, log);
}
