#include "executors/build/compiler.h"

#include "executors/build/cache.h"
#include "executors/build/edits.h"
#include "executors/build/flags.h"
#include "executors/build/objects.h"
#include "executors/build/toolchain_output.h"
#include "support/span.h"
#include "support/tree.h"
#include "system/install.h"
#include "system/scratch.h"

/* Files in an entry. */
#define PROGRAM "program"
#define MODULE "module.so"
#define COMPLAINTS "complaints"

#define THIN_ARCHIVE "!<thin>"

enum { ERRORS_IF_NOT_PREPROCESSED = 1000 };

typedef struct {
    const gf_build *build;
    gf_attempt attempt;
    gf_list objects; /* of the user's sources */
    gf_text symbols; /* of those, and of the objects that the user gave */
    bool has_all_symbols;
    gf_text key;
    gf_cache_entry entry;
} linking;

static void linking_free(linking *l) {
    gf_list_free(&l->objects);
    gf_text_free(&l->symbols);
    gf_text_free(&l->key);
    gf_cache_entry_free(&l->entry);
}

/* The files of runtime/ are not what is tested, so they are built once, without coverage. Of the
 * sanitizers they get only MSan, which must see every write. */
static bool add_runtime(gf_list *objects, const linking *l, const char *name, const char *flags,
                        gf_error *error) {
    GF_AUTO(gf_cache_entry) entry = {0};
    const char *msan = l->attempt.under_msan ? gf_sanitizer_flags(l->build->code, l->attempt) : "";
    GF_AUTO(gf_text) key = gf_textf("%s %s %s %s\n", l->attempt.compilers->c, name, flags, msan);
    GF_AUTO(gf_text) output = {0};
    if (!gf_add_runtime_to_key(&key, error) || !gf_cache_open(&entry, &key, false, error))
        return false;
    gf_list_add(objects, gf_join(entry.path.s, "runtime.o").s);
    if (entry.found)
        return true;
    gf_list command = {0};
    gf_list_add_words(&command, l->attempt.compilers->c);
    gf_list_add_words(&command, "-O1 -D_GNU_SOURCE -fno-builtin -fPIC -c -o");
    gf_list_add(&command, gf_join(entry.draft.s, "runtime.o").s);
    gf_list_add_words(&command, flags);
    gf_list_add_words(&command, msan);
    gf_list_addf(&command, "-I%s", gf_data_path("include").s);
    gf_list_addf(&command, "%s/%s.c", gf_data_path("runtime").s, name);
    return gf_build_step(&output, &command, NULL, error) && gf_cache_commit(&entry, error);
}

/* A simulation's adapter is a gridfuzz_solve that calls the user's function. The user may have a
 * gridfuzz_solve too, so the adapter goes by another name. */
static bool add_link_runtime(gf_list *objects, const linking *l, gf_error *error) {
    gf_path adapter = gf_pathf("adapters/%s", l->build->sim ? l->build->sim : "");
    if (!gf_exists(gf_pathf("%s/%s.c", gf_data_path("runtime").s, adapter.s).s))
        return add_runtime(objects, l, "link_main", "", error);
    const char *rename = "-Dgridfuzz_solve=gridfuzz_adapter";
    return add_runtime(objects, l, "link_main", rename, error) &&
           add_runtime(objects, l, adapter.s, rename, error);
}

/* The user's objects go between rewind and marks, which say where their globals lie. */
static bool add_objects(gf_list *command, const linking *l, gf_error *error) {
    const gf_code *code = l->build->code;
    if (!add_runtime(command, l, "comparisons", "", error) ||
        (l->attempt.counts_lines && !add_runtime(command, l, "sudden_exit", "", error)) ||
        (l->attempt.under_msan && code->is_model &&
         !add_runtime(command, l, "module_msan", GF_WHOLE_STACKS, error)) ||
        (code->is_model && !add_runtime(command, l, "module_edges", "", error)) ||
        (l->attempt.mutates && !add_runtime(command, l, "mutation", "", error)))
        return false;
    if (!code->is_model && ((code->kind == GF_LINK && !add_link_runtime(command, l, error)) ||
                            !add_runtime(command, l, "server", "", error) ||
                            !add_runtime(command, l, "rewind", "", error)))
        return false;
    gf_list_add_all(command, &l->objects);
    if (!add_runtime(command, l, code->is_model ? "module" : "marks", "", error))
        return false;
    if (code->is_model) /* or glue that lies in an archive would be left there */
        gf_list_add(command, "-Wl,--undefined=gridfuzz_start");
    for (size_t i = 0; i < code->units.count; i++) {
        const char *file = code->units.items[i];
        if (!gf_is_object(file))
            continue;
        gf_list_add(command, file);
        gf_list_add_words(command, "-Xlinker -rpath -Xlinker");
        gf_list_add(command, gf_parent(file).s);
    }
    return true;
}

static const char *product_of(const gf_code *code) {
    return code->is_model ? MODULE : PROGRAM;
}

/* Assembly has none. */
static bool gather_edits(const linking *l, gf_error *error) {
    GF_AUTO(gf_text) all = {0};
    GF_AUTO(gf_text) part = {0};
    for (size_t i = 0; i < l->objects.count; i++) {
        gf_path path = gf_join(gf_parent(l->objects.items[i]).s, GF_EDITS_FILE);
        if (!gf_exists(path.s))
            continue;
        if (!gf_read_file(&part, path.s, error))
            return false;
        gf_text_add(&all, part.data, part.size);
    }
    return gf_write_scratch(gf_join(l->entry.draft.s, GF_EDITS_FILE).s, &all, error);
}

static bool fill_entry(linking *l, gf_error *error) {
    const gf_code *code = l->build->code;
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_text) output = {0};
    gf_add_linker(&command, code, l->attempt);
    if (!add_objects(&command, l, error) || (l->attempt.edits && !gather_edits(l, error)))
        return false;
    gf_add_link_flags(&command, code, l->attempt);
    gf_list_add(&command, "-o");
    gf_list_add(&command, gf_join(l->entry.draft.s, product_of(code)).s);
    if (!gf_build_step(&output, &command, NULL, error) &&
        (output.size == 0 ||
         !gf_write_scratch(gf_join(l->entry.draft.s, COMPLAINTS).s, &output, error)))
        return false;
    for (size_t i = 0; i < code->units.count; i++)
        if (gf_is_object(code->units.items[i]) &&
            !gf_snapshot_verify(code, code->units.items[i], error))
            return false;
    return gf_cache_commit(&l->entry, error);
}

/* The globals of what was built elsewhere lie outside the marks, and flags such as -flto move the
 * marks themselves. */
static bool can_rewind(const linking *l) {
    const gf_code *code = l->build->code;
    for (size_t i = 0; i < code->all_flags.count; i++)
        if (gf_starts_with(code->all_flags.items[i], "-f"))
            return false;
    return !l->attempt.under_msan && l->objects.count == code->units.count &&
           !gf_flags_hide_code(&code->all_flags) && l->has_all_symbols &&
           !gf_symbols_outlast_a_case(&l->symbols);
}

/* A thin archive holds only the paths of its members. */
static bool take_members(linking *l, const char *archive, gf_error *error) {
    const gf_code *code = l->build->code;
    GF_AUTO(gf_text) text = {0};
    gf_list command = {0};
    if (!gf_read_start(&text, archive, strlen(THIN_ARCHIVE), error))
        return false;
    if (!gf_starts_with(gf_string(&text), THIN_ARCHIVE))
        return true;
    gf_list_add_words(&command, "ar t");
    gf_list_add(&command, archive);
    gf_text_truncate(&text, 0);
    bool ok = gf_build_step(&text, &command, NULL, error);
    for (gf_span line, rest = gf_span_of(&text); ok && gf_next_line(&line, &rest);) {
        gf_path member = gf_pathf("%.*s", (int)line.size, line.data);
        ok = gf_snapshot_add(code, member.s, error) &&
             gf_add_file_hash(&l->key, member.s, gf_snapshot_path(code, member.s).s, error);
    }
    return ok;
}

static bool take_given_object(linking *l, const char *file, gf_error *error) {
    const gf_code *code = l->build->code;
    GF_AUTO(gf_text) symbols = {0};
    if (code->is_model && gf_list_symbols(&symbols, file, true))
        gf_text_add(&l->symbols, symbols.data, symbols.size);
    return gf_add_file_hash(&l->key, file, gf_snapshot_path(code, file).s, error) &&
           take_members(l, file, error);
}

/* Stops at the first file that is refused, and leaves that in `result`. */
static bool compile_files(gf_compiled *result, linking *l, gf_error *error) {
    const gf_code *code = l->build->code;
    GF_AUTO(gf_text) text = {0};
    for (size_t i = 0; i < code->units.count; i++) {
        const char *file = code->units.items[i];
        gf_object object;
        if (gf_is_object(file)) {
            if (!take_given_object(l, file, error))
                return false;
            continue;
        }
        if (!gf_compile_object(&object, &(gf_unit){code, l->attempt, file}, error))
            return false;
        if (!object.built) {
            *result = (gf_compiled){.file = object.file,
                                    .errors = object.preprocessed ? 0 : ERRORS_IF_NOT_PREPROCESSED,
                                    .refused_before = object.refused_before};
            return true;
        }
        result->has_void_main |= object.has_void_main;
        l->has_all_symbols &= gf_read_file(&text, object.symbols.s, GF_UNHEEDED);
        gf_text_add(&l->symbols, text.data, text.size);
        gf_list_add(&l->objects, object.file.s);
        if (!gf_add_file_hash(&l->key, object.file.s, object.file.s, error))
            return false;
    }
    return true;
}

static bool has_complaints(const linking *l) {
    return gf_exists(gf_join(l->entry.path.s, COMPLAINTS).s);
}

static bool link_objects(gf_compiled *result, linking *l, gf_error *error) {
    const gf_code *code = l->build->code;
    GF_AUTO(gf_list) flags = {0};
    gf_add_linker(&flags, code, l->attempt);
    gf_add_link_flags(&flags, code, l->attempt);
    gf_list_add(&flags, code->kind != GF_LINK ? "source" : l->build->sim ? l->build->sim : "link");
    for (size_t i = 0; i < flags.count; i++)
        gf_text_printf(&l->key, "%s\n", flags.items[i]);
    if (!gf_add_runtime_to_key(&l->key, error) ||
        !gf_cache_open(&l->entry, &l->key, gf_flags_hide_code(&code->all_flags), error))
        return false;
    if (l->entry.found && l->attempt.retries && has_complaints(l) &&
        !gf_cache_open(&l->entry, &l->key, true, error))
        return false;
    if (!l->entry.found && !fill_entry(l, error))
        return false;
    result->built = !has_complaints(l);
    result->file = gf_join(l->entry.path.s, result->built ? product_of(code) : COMPLAINTS);
    result->refused_before = l->entry.found && !result->built;
    result->can_rewind = can_rewind(l);
    result->functions = gf_list_model_functions(&l->symbols);
    return true;
}

bool gf_compile(gf_compiled *result, const gf_build *build, gf_attempt attempt, gf_error *error) {
    GF_AUTO(linking) l = {.build = build, .attempt = attempt, .has_all_symbols = true};
    GF_AUTO(gf_text) complaints = {0};
    *result = (gf_compiled){0};
    if (!compile_files(result, &l, error) || (!*result->file.s && !link_objects(result, &l, error)))
        return false;
    if (result->built || result->errors > 0)
        return true;
    if (!gf_read_file(&complaints, result->file.s, error))
        return false;
    result->errors = gf_count_errors(&complaints);
    return true;
}

bool gf_link_editable_host(gf_path *program, const gf_code *code, const gf_list *objects,
                           const gf_list *libraries, gf_error *error) {
    linking l = {&(gf_build){.code = (gf_code *)code}, gf_attempt_for_edits(code), *objects,
                 .has_all_symbols = false};
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_text) output = {0};
    gf_list_add_words(&command, l.attempt.compilers->cxx);
    if (!gf_scratch_folder(&l.entry.draft, "host", error) || !gather_edits(&l, error) ||
        !add_runtime(&command, &l, "mutation", "", error))
        return false;
    *program = gf_join(l.entry.draft.s, PROGRAM);
    gf_list_add_all(&command, objects);
    gf_list_add_all(&command, libraries);
    gf_list_add_words(&command, "-fsanitize=address -lm -pthread -o");
    gf_list_add(&command, program->s);
    return gf_build_step(&output, &command, NULL, error);
}
