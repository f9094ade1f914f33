#include "executors/build/objects.h"

#include "executors/build/cache.h"
#include "executors/build/edits.h"
#include "executors/build/flags.h"
#include "executors/build/ir_edits.h"
#include "executors/build/ir_points.h"
#include "executors/build/language.h"
#include "executors/build/toolchain_output.h"
#include "support/tree.h"

#include <stdlib.h>

/* Turns `void main() {...}` into a function that a proper main calls. */
#define PROPER_MAIN                                                                                \
    "-Dmain(...)=void_main(void); int main(void) { void_main(); return 0; } void void_main(void)"

/* Files in an entry. The last is a mark. */
#define OBJECT "user.o"
#define SYMBOLS "symbols"
#define COMPLAINTS "complaints"
#define IGNORELIST "ignorelist"
#define VOID_MAIN "void-main"

typedef struct {
    const gf_unit *unit;
    gf_list files;
    gf_list more_flags; /* that do not change what is read */
    gf_text ignorelist; /* for clang's sanitizers */
    gf_cache_entry entry;
    gf_text output;
} compilation;

static void compilation_free(compilation *c) {
    gf_list_free(&c->files);
    gf_list_free(&c->more_flags);
    gf_text_free(&c->ignorelist);
    gf_cache_entry_free(&c->entry);
    gf_text_free(&c->output);
}

static bool reads(const compilation *c, const char *file) {
    for (size_t i = 0; i < c->files.count; i++)
        if (strcmp(gf_normal(c->files.items[i]).s, file) == 0)
            return true;
    return false;
}

/* Only clang can turn a check off in one function. A C++ name has its length before it. */
static void turn_off_ignored_checks(compilation *c) {
    const gf_list *unchecked = &c->unit->code->unchecked;
    bool is_clang = c->unit->attempt.compilers == gf_first_attempt(true).compilers;
    for (size_t i = 0; c->unit->attempt.sanitized && is_clang && i < unchecked->count; i++) {
        const char *check = unchecked->items[i];
        int check_size = (int)strcspn(check, " ");
        const char *function = check + check_size + 1;
        int size = (int)strcspn(function, " ");
        if (size == 0 || !reads(c, function + size + 1))
            continue;
        gf_text_printf(&c->ignorelist, "[%.*s]\nfun:%.*s\nfun:_Z*%d%.*s*\n", check_size, check,
                       size, function, size, size, function);
    }
}

static bool make_key(gf_text *key, compilation *c, const gf_source_facts *facts, gf_error *error) {
    const gf_code *code = c->unit->code;
    gf_text_printf(key, "object %llx %llx\n", (unsigned long long)facts->hash,
                   (unsigned long long)gf_unit_hash(c->unit));
    gf_add_words_to_key(key, &c->more_flags);
    gf_text_puts(key, gf_string(&c->ignorelist));
    /* This program writes part of such an object. */
    if (c->unit->attempt.mutates && !gf_add_file_hash(key, "", gf_own_executable().s, error))
        return false;
    for (size_t i = 0; i < c->files.count; i++) {
        const char *file = c->files.items[i];
        if (!gf_snapshot_add(code, file, error) ||
            !gf_add_file_hash(key, file, gf_snapshot_path(code, file).s, error))
            return false;
    }
    return true;
}

static bool store(const compilation *c, const char *name, gf_error *error) {
    return gf_write_scratch(gf_join(c->entry.draft.s, name).s, &c->output, error);
}

/* What the compiler has left in the object's place is LLVM's text. */
static bool add_mutation_points(compilation *c, gf_error *error) {
    gf_path object = gf_join(c->entry.draft.s, OBJECT);
    gf_path ir = gf_join(c->entry.draft.s, "user.ll");
    GF_AUTO(gf_text) plain = {0};
    if (!gf_read_file(&plain, object.s, error))
        return false;
    GF_AUTO(gf_list) own_files = {0};
    GF_AUTO(gf_text) edits = {0};
    bool has_edits = c->unit->attempt.edits;
    for (size_t i = 0; i < c->files.count; i++)
        if (!gf_is_glue_of_call(c->unit->code, c->files.items[i]))
            gf_list_add(&own_files, c->files.items[i]);
    GF_AUTO(gf_text)
    with_points = has_edits ? gf_add_edits(&edits, &plain, &own_files)
                            : gf_add_mutation_points(&plain, &c->files);
    if (!gf_write_scratch(ir.s, &with_points, error) ||
        (has_edits && !gf_write_scratch(gf_join(c->entry.draft.s, GF_EDITS_FILE).s, &edits, error)))
        return false;
    gf_list command = {0};
    gf_list_add_words(&command, c->unit->attempt.compilers->c);
    gf_list_add_words(&command, has_edits ? "-fsanitize=address" : "");
    gf_list_add_words(&command, "-O0 -fPIC -ffunction-sections -w -c -o");
    gf_list_add(&command, object.s);
    gf_list_add(&command, ir.s);
    return gf_build_step(&c->output, &command, NULL, error) && remove(ir.s) == 0;
}

static bool run_compiler(compilation *c, gf_error *error) {
    gf_list command = gf_compile_command(c->unit->code, c->unit->attempt, c->unit->file);
    gf_list_add_all(&command, &c->more_flags);
    if (c->ignorelist.size > 0)
        gf_list_addf(&command, "-fsanitize-blacklist=%s/" IGNORELIST, c->entry.draft.s);
    if (c->unit->attempt
            .counts_lines) { /* a run then writes its counts to GCOV_PREFIX/ENTRY.gcda */
        gf_list_addf(&command, "-fprofile-note=%s/" GF_GCOV_NOTES, c->entry.draft.s);
        gf_list_add_words(&command, "-dumpdir / -dumpbase");
        gf_list_add(&command, gf_base_name(c->entry.path.s));
    }
    gf_list_add_words(&command, c->unit->attempt.mutates    ? "-S -emit-llvm -o"
                                : gf_is_nasm(c->unit->file) ? "-o"
                                                            : "-c -o");
    gf_list_add(&command, gf_join(c->entry.draft.s, OBJECT).s);
    return gf_build_step(&c->output, &command, NULL, error);
}

static bool fill_entry(compilation *c, gf_error *error) {
    const gf_code *code = c->unit->code;
    if (c->ignorelist.size > 0 &&
        !gf_write_scratch(gf_join(c->entry.draft.s, IGNORELIST).s, &c->ignorelist, error))
        return false;
    bool built = run_compiler(c, error);
    if (code->kind == GF_SOURCE && !code->is_model && gf_says_void_main(&c->output)) {
        gf_list_add(&c->more_flags, PROPER_MAIN);
        built = store(c, VOID_MAIN, error) && run_compiler(c, error);
    }
    built = built && (!c->unit->attempt.mutates || add_mutation_points(c, error));
    if (!built && (c->output.size == 0 || !store(c, COMPLAINTS, error)))
        return false;
    if (built &&
        gf_list_symbols(&c->output, gf_join(c->entry.draft.s, OBJECT).s,
                        code->all_flags.count > 0 || getenv("CC") || getenv("CXX")) &&
        !store(c, SYMBOLS, error))
        return false;
    for (size_t i = 0; i < c->files.count; i++)
        if (!gf_snapshot_verify(code, c->files.items[i], error))
            return false;
    return gf_cache_commit(&c->entry, error);
}

static bool has(const compilation *c, const char *name) {
    return gf_exists(gf_join(c->entry.path.s, name).s);
}

bool gf_compile_object(gf_object *object, const gf_unit *given, gf_error *error) {
    gf_unit assembly = {given->code, gf_first_attempt(false), given->file}; /* is never changed */
    assembly.attempt.compilers = given->attempt.compilers;
    const gf_unit *unit = gf_is_assembly(given->file) ? &assembly : given;
    GF_AUTO(compilation) c = {.unit = unit};
    GF_AUTO(gf_text) key = {0};
    gf_source_facts facts;
    if (!gf_preprocess(&facts, &c.files, unit, error))
        return false;
    turn_off_ignored_checks(&c);
    if (!make_key(&key, &c, &facts, error))
        return false;
    gf_path mark = gf_journal_path(unit->code, "made", gf_hash(key.data, key.size));
    bool is_old = !gf_exists(mark.s);
    bool is_unknowable = facts.embeds_files || gf_flags_hide_flags(&unit->code->all_flags);
    if (!gf_cache_open(&c.entry, &key, is_old && is_unknowable, error))
        return false;
    if (c.entry.found && is_old && unit->attempt.retries && has(&c, COMPLAINTS) &&
        !gf_cache_open(&c.entry, &key, true, error))
        return false;
    if (!c.entry.found && !(fill_entry(&c, error) && gf_write_scratch(mark.s, &key, error)))
        return false;
    bool built = !has(&c, COMPLAINTS);
    *object = (gf_object){.file = gf_join(c.entry.path.s, built ? OBJECT : COMPLAINTS),
                          .symbols = gf_join(c.entry.path.s, SYMBOLS),
                          .built = built,
                          .preprocessed = facts.preprocessed,
                          .has_void_main = has(&c, VOID_MAIN),
                          .refused_before = !built && is_old && c.entry.found};
    return true;
}
