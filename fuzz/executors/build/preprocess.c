/* The preprocessor runs under the watcher, which lists every file that it opens or looks for in
 * vain. While all of those are as they were, it would say the same again, and is not asked. */
#include "executors/build/preprocess.h"

#include "executors/build/cache.h"
#include "executors/build/flags.h"
#include "executors/build/language.h"
#include "executors/build/msan.h"
#include "executors/build/toolchain_output.h"
#include "executors/build/watch.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Files in an entry. */
#define STAMPS "stamps"
#define RECORD                                                                                     \
    "facts-%016llx" /* with a hash of the environment, as a wrapper may go by any of it */

enum { SECONDS_TO_PREPROCESS = 300, COARSEST_FILE_TIME = 2 };

uint64_t gf_unit_hash(const gf_unit *unit) {
    GF_AUTO(gf_list) command = gf_compile_command(unit->code, unit->attempt, unit->file);
    GF_AUTO(gf_text) key = {0};
    gf_add_words_to_key(&key, &command);
    return gf_hash(key.data, key.size);
}

gf_path gf_journal_path(const gf_code *code, const char *what, uint64_t hash) {
    return gf_pathf("%s/%s-%016llx", code->journal.s, what, (unsigned long long)hash);
}

/* 0 for what is not there. A folder has only to stay one. */
static uint64_t stamp_of(const char *path, time_t *changed) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    if (!S_ISREG(status.st_mode))
        return 1;
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                       status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    *changed = status.st_ctim.tv_sec > *changed ? status.st_ctim.tv_sec : *changed;
    return gf_hash(facts, sizeof facts) | 2;
}

/* Each is a stamp, and then its path. False if they cannot vouch for this run: the source was not
 * seen to be read, or a file is so new that another edit might not change its time. */
static bool take_stamps(gf_text *stamps, const gf_text *log, const char *source, time_t began) {
    time_t changed = 0;
    bool saw_source = false;
    for (size_t at = 0; at + 1 < log->size; at += strlen(log->data + at) + 1) {
        const char *path = log->data + at + 1;
        path += path[0] == '/' && path[1] == '/';
        if (gf_starts_with(path, "/proc/") || gf_starts_with(path, "/sys/"))
            continue;
        uint64_t stamp = stamp_of(path, &changed);
        bool was_there = log->data[at] == GF_FILE_READ || log->data[at] == GF_FILE_LISTED;
        if (was_there != (stamp != 0))
            return false;
        saw_source |= strcmp(path, source) == 0;
        gf_text_add(stamps, &stamp, sizeof stamp);
        gf_text_add(stamps, path, strlen(path) + 1);
    }
    return saw_source && changed < began - COARSEST_FILE_TIME;
}

static bool stamps_hold(const gf_text *stamps) {
    time_t changed = 0;
    for (size_t at = 0; at < stamps->size; at += strlen(stamps->data + at) + 1) {
        uint64_t stamp = 0;
        memcpy(&stamp, stamps->data + at, sizeof stamp);
        at += sizeof stamp;
        if (stamp_of(stamps->data + at, &changed) != stamp)
            return false;
    }
    return true;
}

/* With -v, the preprocessor's output has all that the object depends on: the compiler behind any
 * wrapper, its flags for this CPU, and every header wherever it was found. Returns whether the
 * stamps vouch for the record, which is the facts and then the user's files. */
static bool run_preprocessor(gf_text *record, gf_text *stamps, const gf_unit *unit) {
    GF_AUTO(gf_text) output = {0};
    GF_AUTO(gf_text) log = {0};
    GF_AUTO(gf_list) files = {0};
    GF_AUTO(gf_list) environment = {0};
    GF_AUTO(gf_list) command = gf_compile_command(unit->code, unit->attempt, unit->file);
    gf_list_add_words(&command, gf_is_nasm(unit->file) ? "-M" : "-E -v");
    gf_launch launch = {.command = &command, .environment = &environment};
    gf_source_facts facts;
    time_t began = time(NULL);
    memset(&facts, 0, sizeof facts);
    if (!gf_add_watcher(&launch, &environment, GF_UNHEEDED))
        launch.environment = NULL;
    facts.preprocessed = gf_run_tool(&output, launch, SECONDS_TO_PREPROCESS, GF_UNHEEDED);
    gf_end_watch(&log, &launch);
    facts.hash = gf_hash(output.data, output.size);
    facts.embeds_files = (gf_is_assembly(unit->file) && !gf_is_nasm(unit->file)) ||
                         strstr(gf_string(&output), ".incbin") != NULL;
    facts.includes_model_header = strstr(gf_string(&output), "gridfuzz/model.h\" 1") != NULL;
    if (unit->attempt.under_msan)
        facts.hidden_from_msan = gf_word_hidden_from_msan(&output);
    if (!gf_is_glue_of_call(unit->code, unit->file))
        gf_list_add(&files, unit->file);
    (gf_is_nasm(unit->file) ? gf_list_prerequisites : gf_list_included_files)(&files, &output);
    gf_text_truncate(record, 0);
    gf_text_truncate(stamps, 0);
    gf_text_add(record, &facts, sizeof facts);
    gf_add_words_to_key(record, &files);
    return facts.preprocessed && take_stamps(stamps, &log, unit->file, began);
}

bool gf_identify_compiler(gf_text *identity, const gf_unit *unit, gf_error *error) {
    const gf_compilers *compilers = unit->attempt.compilers;
    const char *compiler = gf_is_nasm(unit->file)                         ? "nasm"
                           : gf_is_cxx(unit->file, unit->attempt.dialect) ? compilers->cxx
                                                                          : compilers->c;
    gf_path path = gf_journal_path(unit->code, "compiler", gf_hash_string(compiler));
    gf_list command = {0};
    if (gf_exists(path.s))
        return gf_read_file(identity, path.s, error);
    gf_list_add_words(&command, compiler);
    gf_list_add_words(&command, gf_is_nasm(unit->file) ? "-v" : "-E -v -x c /dev/null");
    gf_build_step(identity, &command, NULL, error);
    return gf_write_scratch(path.s, identity, error);
}

static unsigned long long hash_of_environment(void) {
    unsigned long long hash = 0;
    for (char **variable = environ; *variable; variable++)
        if (!gf_starts_with(*variable, "_=") && !gf_starts_with(*variable, "OLDPWD=") &&
            !gf_starts_with(*variable, "GRIDFUZZ_"))
            hash += gf_hash_string(*variable);
    return hash;
}

static bool make_record(gf_text *record, const gf_unit *unit, gf_error *error) {
    GF_AUTO(gf_text) key = {0};
    GF_AUTO(gf_text) stamps = {0};
    GF_AUTO(gf_cache_entry) entry = {0};
    if (!gf_identify_compiler(&key, unit, error))
        return false;
    gf_text_printf(&key, "%llx %s\n", (unsigned long long)gf_unit_hash(unit), gf_absolute(".").s);
    gf_name name = gf_namef(RECORD, hash_of_environment());
    if (!gf_cache_open(&entry, &key, false, error))
        return false;
    bool holds =
        entry.found && gf_read_file(&stamps, gf_join(entry.path.s, STAMPS).s, GF_UNHEEDED) &&
        stamps_hold(&stamps) && gf_read_file(record, gf_join(entry.path.s, name.s).s, GF_UNHEEDED);
    if (holds || !run_preprocessor(record, &stamps, unit))
        return true;
    return (!entry.found || gf_cache_open(&entry, &key, true, error)) &&
           gf_write_scratch(gf_join(entry.draft.s, name.s).s, record, error) &&
           gf_write_scratch(gf_join(entry.draft.s, STAMPS).s, &stamps, error) &&
           gf_cache_commit(&entry, error);
}

bool gf_preprocess(gf_source_facts *facts, gf_list *files, const gf_unit *unit, gf_error *error) {
    gf_path path = gf_journal_path(unit->code, "read", gf_unit_hash(unit));
    GF_AUTO(gf_text) record = {0};
    if (gf_exists(path.s)
            ? !gf_read_file(&record, path.s, error)
            : !make_record(&record, unit, error) || !gf_write_scratch(path.s, &record, error))
        return false;
    memcpy(facts, record.data, sizeof *facts);
    for (size_t at = sizeof *facts; at < record.size; at += strlen(record.data + at) + 1)
        gf_list_add(files, record.data + at);
    return true;
}
