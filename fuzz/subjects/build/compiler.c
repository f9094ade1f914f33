#include "subjects/build/compiler.h"

#include "host/install.h"
#include "subjects/build/cache.h"
#include "subjects/build/flags.h"
#include "subjects/build/toolchain_output.h"
#include "support/tree.h"

#define C_STANDARD "-std=gnu11"
#define SANITIZERS "-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all"
#define CHECKED_CONTAINERS                                                                         \
    "-D_GLIBCXX_ASSERTIONS -D_GLIBCXX_SANITIZE_VECTOR -D_GLIBCXX_SANITIZE_STD_ALLOCATOR"

/* Turns `void main() {...}` into a function that a proper main calls. */
#define PROPER_MAIN                                                                                \
    "-Dmain(...)=void_main(void); int main(void) { void_main(); return 0; } void void_main(void)"

/* Files in an entry. The last three are marks. */
#define PROGRAM "program"
#define COMPLAINTS "complaints"
#define NOT_PREPROCESSED "not-preprocessed"
#define VOID_MAIN "void-main"
#define CAN_REWIND "can-rewind"

enum { ERRORS_IF_NOT_PREPROCESSED = 1000 };

typedef struct {
    const gf_build *build;
    gf_attempt attempt;
    gf_list files;   /* of the user's, that the preprocessor has read */
    gf_list objects; /* the user's */
    bool preprocessed;
    bool embeds_files; /* through the assembler, which does not say which */
    gf_cache_entry entry;
    gf_text output; /* of the last tool */
} compilation;

static void compilation_free(compilation *c) {
    gf_list_free(&c->files);
    gf_list_free(&c->objects);
    gf_cache_entry_free(&c->entry);
    gf_text_free(&c->output);
}

bool gf_is_cxx(const char *file, const gf_dialect *dialect) {
    return dialect->all_cxx || !gf_ends_with(file, ".c");
}

static bool has_cxx(const gf_code *code, const gf_dialect *dialect) {
    for (size_t i = 0; i < code->words.count; i++)
        if (gf_is_cxx(code->words.items[i], dialect))
            return true;
    return false;
}

gf_text gf_attempt_in_words(const gf_code *code, gf_attempt attempt) {
    bool cxx = has_cxx(code, attempt.dialect);
    gf_text words = gf_textf("%s %s %s", cxx ? attempt.compilers->cxx : attempt.compilers->c,
                             cxx ? attempt.dialect->cxx_standard : C_STANDARD,
                             attempt.sanitized ? "-O1 with ASan and UBSan" : "-O2");
    for (size_t i = 0; i < code->all_flags.count; i++)
        gf_text_printf(&words, "%s %s", i == 0 ? ", then" : "", code->all_flags.items[i]);
    return words;
}

static gf_list command_for(const compilation *c, const char *file) {
    const gf_code *code = c->build->code;
    bool cxx = gf_is_cxx(file, c->attempt.dialect);
    gf_list command = {0};
    gf_list_add(&command, cxx ? c->attempt.compilers->cxx : c->attempt.compilers->c);
    gf_list_add(&command, cxx ? c->attempt.dialect->cxx_standard : C_STANDARD);
    gf_list_add(&command, c->attempt.compilers->forget_folder);
    gf_list_add_words(&command, "-Wmain -DONLINE_JUDGE -DBOJ");
    gf_list_add_words(&command, c->attempt.sanitized
                                    ? "-O1 -g -fPIC -fno-omit-frame-pointer " SANITIZERS
                                      " -fsanitize-coverage=trace-pc " CHECKED_CONTAINERS
                                    : "-O2 -g1");
    for (size_t i = 0; i < code->include_folders.count; i++)
        gf_list_addf(&command, "-I%s", code->include_folders.items[i]);
    if (code->kind == GF_LINK) {
#if defined(__x86_64__)
        gf_list_add(&command, "-march=native");
#endif
        gf_list_addf(&command, "-isystem%s", gf_data_path("include").s);
        gf_list_add_words(&command, "-Dmain=unused_main -include gridfuzz/subject.h");
    }
    gf_add_compiler_flags(&command, &code->all_flags, cxx);
    gf_list_add_words(&command, cxx ? "-x c++" : "-x c");
    gf_list_add(&command, file);
    return command;
}

/* With -v, the preprocessor's output has all that the build depends on: the compiler behind any
 * wrapper, its flags for this CPU, and every header wherever it was found. */
static bool make_key(gf_text *key, compilation *c, gf_error *error) {
    const gf_code *code = c->build->code;
    c->preprocessed = true;
    gf_list_add_all(&c->files, &code->words);
    for (size_t i = 0; i < code->words.count; i++) {
        if (gf_is_object(code->words.items[i]))
            continue;
        gf_list command = command_for(c, code->words.items[i]);
        gf_list_add_words(&command, "-E -v");
        gf_error told_by_the_compile;
        c->preprocessed &= gf_build_step(&c->output, &command, NULL, &told_by_the_compile);
        gf_text_printf(key, "%llx\n", (unsigned long long)gf_hash(c->output.data, c->output.size));
        gf_list_included_files(&c->files, &c->output);
        c->embeds_files |= strstr(gf_string(&c->output), ".incbin") != NULL;
    }
    for (size_t i = 0; i < c->files.count; i++) {
        const char *file = c->files.items[i];
        if (!gf_snapshot_add(code, file, error) ||
            !gf_add_file_hash(key, file, gf_snapshot_path(code, file).s, error))
            return false;
    }
    for (size_t i = 0; i < code->all_flags.count; i++)
        gf_text_printf(key, "%s\n", code->all_flags.items[i]);
    /* With objects alone, no preprocessor has said which build this is. */
    gf_text_printf(key, "%s %d\n", c->attempt.compilers->c, c->attempt.sanitized);
    gf_text_printf(key, "%s\n", code->kind == GF_LINK && c->build->sim ? c->build->sim : "");
    return gf_add_runners_to_key(key, error);
}

static bool mark(const compilation *c, const char *name, const gf_text *content, gf_error *error) {
    return gf_write_scratch(gf_join(c->entry.draft.s, name).s, content ? content : &(gf_text){0},
                            error);
}

static bool compile_file(compilation *c, const char *file, const char *object, const char *extra,
                         gf_error *error) {
    gf_list command = command_for(c, file);
    gf_list_add_words(&command, "-c -o");
    gf_list_add(&command, object);
    if (extra)
        gf_list_add(&command, extra);
    return gf_build_step(&c->output, &command, NULL, error);
}

static bool compile_user_files(compilation *c, gf_error *error) {
    const gf_code *code = c->build->code;
    for (size_t i = 0; i < code->words.count; i++) {
        if (gf_is_object(code->words.items[i]))
            continue;
        gf_path object = gf_pathf("%s/user%zu.o", c->entry.draft.s, i);
        gf_list_add(&c->objects, object.s);
        bool ok = compile_file(c, code->words.items[i], object.s, NULL, error);
        if (code->kind == GF_SOURCE && gf_says_void_main(&c->output))
            ok = mark(c, VOID_MAIN, NULL, error) &&
                 compile_file(c, code->words.items[i], object.s, PROPER_MAIN, error);
        if (!ok)
            return false;
    }
    return true;
}

/* Runners are not what is tested, so they are built once, without sanitizers or coverage. */
static bool add_runner(gf_list *objects, const compilation *c, const char *name, const char *flags,
                       gf_error *error) {
    GF_AUTO(gf_cache_entry) entry = {0};
    GF_AUTO(gf_text) key = gf_textf("%s %s %s\n", c->attempt.compilers->c, name, flags);
    GF_AUTO(gf_text) output = {0};
    if (!gf_add_runners_to_key(&key, error) || !gf_cache_open(&entry, &key, false, error))
        return false;
    gf_list_add(objects, gf_join(entry.path.s, "runner.o").s);
    if (entry.found)
        return true;
    gf_list command = {0};
    gf_list_add(&command, c->attempt.compilers->c);
    gf_list_add_words(&command, "-O1 -D_GNU_SOURCE -fno-builtin -fPIC -c -o runner.o");
    gf_list_add_words(&command, flags);
    gf_list_addf(&command, "-I%s", gf_data_path("include").s);
    gf_list_addf(&command, "%s/%s.c", gf_data_path("runners").s, name);
    return gf_build_step(&output, &command, entry.draft.s, error) && gf_cache_commit(&entry, error);
}

/* A simulation's adapter is a gridfuzz_solve that calls the user's function. The user may have a
 * gridfuzz_solve too, so the adapter goes by another name. */
static bool add_link_runners(gf_list *objects, const compilation *c, gf_error *error) {
    gf_path adapter = gf_pathf("adapters/%s", c->build->sim ? c->build->sim : "");
    if (!gf_exists(gf_pathf("%s/%s.c", gf_data_path("runners").s, adapter.s).s))
        return add_runner(objects, c, "link_main", "", error);
    const char *rename = "-Dgridfuzz_solve=gridfuzz_adapter";
    return add_runner(objects, c, "link_main", rename, error) &&
           add_runner(objects, c, adapter.s, rename, error);
}

static void add_given_objects(gf_list *command, const gf_code *code) {
    for (size_t i = 0; i < code->words.count; i++) {
        const char *file = code->words.items[i];
        if (!gf_is_object(file))
            continue;
        gf_list_add(command, file);
        gf_list_add_words(command, "-Xlinker -rpath -Xlinker");
        gf_list_add(command, gf_parent(file).s);
    }
}

/* The user's objects go between rewind and marks, which say where their globals lie. */
static bool make_link_command(gf_list *command, const compilation *c, gf_error *error) {
    const gf_code *code = c->build->code;
    const gf_compilers *compilers = c->attempt.compilers;
    gf_list_add(command, has_cxx(code, c->attempt.dialect) ? compilers->cxx : compilers->c);
    if ((code->kind == GF_LINK && !add_link_runners(command, c, error)) ||
        !add_runner(command, c, "server", "", error) ||
        !add_runner(command, c, "rewind", "", error))
        return false;
    gf_list_add_all(command, &c->objects);
    if (!add_runner(command, c, "marks", "", error))
        return false;
    add_given_objects(command, code);
    gf_list_add_words(command, c->attempt.sanitized ? SANITIZERS : "");
    gf_list_add_all(command, &code->all_flags);
    gf_list_add_words(command, "-lm -pthread -Wl,-z,now -o");
    gf_list_add(command, gf_join(c->entry.draft.s, PROGRAM).s);
    return true;
}

static bool mark_if_it_can_rewind(compilation *c, gf_error *error) {
    gf_list command = {0};
    gf_error forked_then;
    const gf_code *code = c->build->code;
    /* The globals of what was built elsewhere lie outside the marks, and flags such as -flto move
     * the marks themselves. */
    bool may_move_marks = false;
    for (size_t i = 0; i < code->all_flags.count; i++)
        may_move_marks |= gf_starts_with(code->all_flags.items[i], "-f");
    if (c->objects.count < code->words.count || gf_flags_hide_code(&code->all_flags) ||
        may_move_marks)
        return true;
    gf_list_add_words(&command, "nm --format=sysv");
    gf_list_add_all(&command, &c->objects);
    return !gf_build_step(&c->output, &command, NULL, &forked_then) ||
           gf_symbols_outlast_a_case(&c->output) || mark(c, CAN_REWIND, NULL, error);
}

static bool fill_entry(compilation *c, gf_error *error) {
    GF_AUTO(gf_list) link = {0};
    bool compiled = compile_user_files(c, error);
    if (compiled && !make_link_command(&link, c, error))
        return false;
    if (compiled && gf_build_step(&c->output, &link, NULL, error)) {
        if (!mark_if_it_can_rewind(c, error))
            return false;
    } else if (c->output.size == 0 || !mark(c, COMPLAINTS, &c->output, error) ||
               (!c->preprocessed && !mark(c, NOT_PREPROCESSED, NULL, error))) {
        return false;
    }
    for (size_t i = 0; i < c->objects.count; i++)
        remove(c->objects.items[i]);
    for (size_t i = 0; i < c->files.count; i++)
        if (!gf_snapshot_verify(c->build->code, c->files.items[i], error))
            return false;
    return gf_cache_commit(&c->entry, error);
}

gf_path gf_compiled_program(const gf_compiled *result) {
    return gf_join(result->entry.s, PROGRAM);
}

gf_path gf_compiled_complaints(const gf_compiled *result) {
    return gf_join(result->entry.s, COMPLAINTS);
}

static bool has(const gf_cache_entry *entry, const char *name) {
    return gf_exists(gf_join(entry->path.s, name).s);
}

bool gf_compile(gf_compiled *result, const gf_build *build, gf_attempt attempt, gf_error *error) {
    GF_AUTO(compilation) c = {.build = build, .attempt = attempt};
    GF_AUTO(gf_text) key = {0};
    if (!make_key(&key, &c, error) ||
        !gf_cache_open(&c.entry, &key,
                       c.embeds_files || gf_flags_hide_code(&build->code->all_flags), error))
        return false;
    if (c.entry.found && attempt.retries && has(&c.entry, COMPLAINTS) &&
        !gf_cache_open(&c.entry, &key, true, error))
        return false;
    if (!c.entry.found && !fill_entry(&c, error))
        return false;
    *result = (gf_compiled){.built = !has(&c.entry, COMPLAINTS),
                            .entry = c.entry.path,
                            .refused_before = c.entry.found && has(&c.entry, COMPLAINTS),
                            .can_rewind = has(&c.entry, CAN_REWIND),
                            .has_void_main = has(&c.entry, VOID_MAIN)};
    if (result->built)
        return true;
    if (!gf_read_file(&c.output, gf_compiled_complaints(result).s, error))
        return false;
    result->errors =
        has(&c.entry, NOT_PREPROCESSED) ? ERRORS_IF_NOT_PREPROCESSED : gf_count_errors(&c.output);
    return true;
}
