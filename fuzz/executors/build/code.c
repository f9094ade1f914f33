#include "executors/build/code.h"

#include "executors/build/flags.h"

#include <sys/stat.h>

bool gf_code_add(gf_code *code, gf_code_kind kind, const char *word, gf_error *error) {
    if (code->kind != GF_OWN && (code->kind != kind || kind == GF_SOURCE))
        return gf_fail(error, "give one subject: --source FILE, --link FILE... or -- COMMAND");
    code->kind = kind;
    if (kind == GF_REVISION) {
        gf_list_add(&code->words, word);
        return true;
    }
    gf_path path = gf_absolute(word);
    if (kind == GF_COMMAND && code->words.count == 0 && !gf_which(&path, word))
        return gf_fail(error, "%s: %s", word,
                       gf_exists(word) ? "is not a program that can be run; try ./ before it, or "
                                         "--source for a source file"
                                       : "command not found");
    bool is_file = gf_exists(path.s) && !gf_is_folder(path.s);
    if (kind != GF_COMMAND && !is_file)
        return gf_fail(error, "%s: no such file", word);
    /* A bare word that names a folder may well mean something else, as in `go run`. */
    bool is_place = gf_is_folder(path.s) && (word[0] == '.' || strchr(word, '/'));
    gf_list_add(&code->words, is_file || is_place ? path.s : word);
    return true;
}

const char *gf_code_name(const gf_code *code) {
    size_t shown = 0;
    if (*code->label.s)
        return code->label.s;
    for (size_t i = 1; code->kind == GF_COMMAND && i < code->words.count && !shown; i++)
        if (code->words.items[i][0] == '/')
            shown = i;
    return code->words.count > 0 ? gf_base_name(code->words.items[shown]) : "";
}

/* What the PATH leads to, and a link such as a virtual environment's, is taken for an interpreter.
 */
const char *gf_command_file(const gf_code *code) {
    if (code->kind != GF_COMMAND)
        return NULL;
    char *const *word = code->words.items;
    gf_path on_path;
    struct stat status;
    if ((gf_which(&on_path, gf_base_name(*word)) && strcmp(on_path.s, *word) == 0) ||
        (lstat(*word, &status) == 0 && S_ISLNK(status.st_mode)))
        for (word++; *word && **word == '-';)
            word++;
    return *word && **word == '/' ? *word : NULL;
}

uint64_t gf_command_stamp(const gf_code *code) {
    const char *file = gf_command_file(code);
    struct stat status;
    if (!file || stat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec};
    return gf_hash(facts, sizeof facts) | 1;
}

void gf_code_copy(gf_code *to, const gf_code *from) {
    gf_code_free(to);
    if (*from->commit.s) {
        to->kind = GF_REVISION;
        gf_list_add(&to->words, from->commit.s);
        return;
    }
    to->kind = from->kind;
    gf_list_add_all(&to->words, &from->words);
    gf_list_add_all(&to->include_folders, &from->include_folders);
    to->label = from->label;
    to->call = from->call ? gf_strdup(from->call) : NULL;
    gf_list_add_all(&to->flags, &from->flags);
    gf_list_add_all(&to->needs, &from->needs);
}

void gf_executable_free(gf_executable *build) {
    gf_list_free(&build->plain);
    gf_list_free(&build->warm);
    gf_list_free(&build->by_hand);
    gf_list_free(&build->environment);
}

void gf_code_free(gf_code *code) {
    for (size_t i = 0; i < GF_MAX_BUILDS; i++)
        gf_executable_free(&code->builds[i]);
    gf_list_free(&code->words);
    gf_list_free(&code->include_folders);
    gf_list_free(&code->flags);
    gf_list_free(&code->needs);
    free(code->call);
    gf_list_free(&code->units);
    gf_list_free(&code->parameters);
    gf_list_free(&code->all_flags);
    gf_list_free(&code->unchecked);
    gf_list_free(&code->functions);
    gf_list_free(&code->notes);
    gf_list_free(&code->made_by);
    *code = (gf_code){0};
}

const char *gf_first_source(const gf_code *code) {
    char **file = code->words.items;
    while (gf_is_object(*file) && file[1])
        file++;
    return *file;
}
