/* Building a user's code, once, into a cache that is keyed by everything the build reads. */
#include "subjects/build/language.h"

#include "host/install.h"
#include "support/escape.h"

#include "host/scratch.h"

#include <ctype.h>
#include <sys/stat.h>

enum { SECONDS_TO_BUILD = 300 };

bool gf_build_step(gf_build *build, gf_list *command, gf_error *error) {
    gf_text output = {0};
    gf_launch launch = {.command = command, .folder = build->folder.s};
    bool ok = gf_run_tool(&output, launch, SECONDS_TO_BUILD, error);
    if (!ok && build->complaints.size == 0)
        gf_escape_plain(&build->complaints, gf_string(&output), output.size);
    gf_text_free(&output);
    gf_list_free(command);
    return ok;
}

void gf_add_server_descriptors(gf_list *command) {
    gf_list_addf(command, "%d", GF_REQUEST_DESCRIPTOR);
    gf_list_addf(command, "%d", GF_REPLY_DESCRIPTOR);
}

static uint64_t hash_code(const gf_code *code) {
    gf_list files = {0};
    gf_text content = {0};
    gf_text hashes = {0};
    gf_error ignored;
    for (size_t i = 0; i < code->words.count; i++)
        if (code->words.items[i][0] == '/')
            gf_list_with_headers(&files, code->words.items[i]);
    for (size_t i = 0; i < files.count; i++)
        if (gf_read_file(&content, files.items[i], &ignored))
            gf_text_printf(&hashes, "%s %llx\n", files.items[i],
                           (unsigned long long)gf_hash(gf_string(&content), content.size));
    uint64_t hash = gf_hash(gf_string(&hashes), hashes.size);
    gf_text_free(&hashes);
    gf_text_free(&content);
    gf_list_free(&files);
    return hash;
}

static void add_stamp(gf_text *key, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        gf_text_printf(key, "%s %lld %lld\n", path, (long long)status.st_mtime,
                       (long long)status.st_size);
}

/* Returns false if the language has no tool here. */
static bool make_key(gf_text *key, const gf_build *build, const gf_language *language) {
    gf_list names = {0};
    gf_error ignored;
    gf_text_printf(key, "%d %s %llx\n", build->code->kind,
                   build->code->kind == GF_LINK ? build->sim : "",
                   (unsigned long long)build->code->code_hash);
    add_stamp(key, gf_own_executable().s);
    gf_list_folder(&names, gf_data_path("runners").s, &ignored);
    for (size_t i = 0; i < names.count; i++)
        add_stamp(key, gf_join(gf_data_path("runners").s, names.items[i]).s);
    gf_list_free(&names);
    size_t without_tools = key->size;
    gf_list_add_words(&names, language->tools);
    for (size_t i = 0; i < names.count; i++) {
        gf_path tool;
        if (gf_which(&tool, names.items[i]))
            add_stamp(key, tool.s);
    }
    gf_list_free(&names);
    return key->size > without_tools;
}

/* Where the cache cannot be written, a scratch folder does for this run. */
static bool make_draft(gf_path *draft, gf_error *error) {
    const char *xdg = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    gf_path cache =
        gf_absolute(xdg && *xdg ? gf_join(xdg, "gridfuzz").s
                                : gf_join(home ? home : "/dev/null", ".cache/gridfuzz").s);
    if (gf_make_folders(cache.s, error) &&
        gf_make_unique_folder(draft, gf_join(cache.s, ".draft-").s, error))
        return true;
    return gf_scratch_folder(draft, "build", error);
}

static bool build_in_cache(gf_build *build, const gf_language *language, uint64_t key,
                           gf_error *error) {
    if (!make_draft(&build->folder, error))
        return false;
    gf_path draft = build->folder;
    gf_path final = gf_pathf("%s/%016llx", gf_parent(draft.s).s, (unsigned long long)key);
    bool built = gf_exists(final.s) || language->compile(build, error);
    bool ok = gf_commit_folder(draft.s, final.s, built, error);
    build->folder = final;
    if (!ok && build->complaints.size > 0) {
        fputs(build->complaints.data, stderr);
        return gf_fail(error, "%s: does not build", gf_relative(build->file).s);
    }
    return ok && language->describe(build, error);
}

static const gf_language *language_of(const gf_build *build, gf_error *error) {
#define ADDRESS_OF(name) &name,
    static const gf_language *const languages[] = {GF_LANGUAGES(ADDRESS_OF)};
    gf_name extension = gf_namef("%s", gf_extension(build->file));
    for (char *at = extension.s; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    GF_AUTO(gf_text) known = {0};
    for (size_t i = 0; i < GF_COUNT(languages); i++) {
        if (build->code->kind == GF_LINK && languages[i] != &gf_native)
            continue;
        if (gf_has_word(languages[i]->extensions, extension.s))
            return languages[i];
        gf_text_printf(&known, " %s", languages[i]->extensions);
    }
    gf_set_error(error, "%s: the name must end in one of%s%s", gf_relative(build->file).s,
                 gf_string(&known),
                 build->code->kind == GF_LINK ? "" : "; run anything else as -- COMMAND");
    return NULL;
}

static bool build_files(gf_build *build, gf_error *error) {
    const gf_language *language = language_of(build, error);
    if (!language || !gf_read_file(&build->source, build->file, error))
        return false;
    gf_find_data_files(build->code, &build->source);
    gf_text key = {0};
    bool ok = (make_key(&key, build, language) ||
               gf_fail(error, "%s: cannot be built here; install one of: %s",
                       gf_relative(build->file).s, language->tools)) &&
              build_in_cache(build, language, gf_hash(key.data, key.size), error);
    gf_text_free(&key);
    return ok;
}

bool gf_code_build(gf_code *code, const char *sim, int64_t memory_limit, gf_error *error) {
    if (code->kind == GF_OWN || code->plain.count > 0)
        return true;
    code->code_hash = hash_code(code);
    gf_list_add_words(&code->input_names, "input.txt ../input.txt dev/stdin");
    if (code->kind == GF_COMMAND) {
        gf_list_add_all(&code->plain, &code->words);
        return gf_exists(code->words.items[0]) ||
               gf_fail(error, "%s: command not found", code->words.items[0]);
    }
    gf_build build = {
        .code = code, .sim = sim, .file = code->words.items[0], .memory_limit = memory_limit};
    bool ok = build_files(&build, error);
    gf_text_free(&build.source);
    gf_text_free(&build.complaints);
    return ok;
}
