#include "executors/build/shared_libraries.h"

#include "executors/build/build.h"
#include "executors/build/flags.h"
#include "executors/build/language.h"
#include "executors/build/toolchain_output.h"
#include "support/span.h"
#include "support/tree.h"

#define LINK_OTHERWISE "link sources, objects or static libraries instead"

typedef struct {
    gf_list names, paths, missing;
    gf_list unique_symbols; /* which the loader binds across the whole process */
} libraries;

static void libraries_free(libraries *l) {
    gf_list_free(&l->names);
    gf_list_free(&l->paths);
    gf_list_free(&l->missing);
    gf_list_free(&l->unique_symbols);
}

static gf_text output_of(const char *tool, const char *file) {
    gf_text output = {0};
    gf_list command = {0};
    gf_list_add_words(&command, tool);
    gf_list_add(&command, file);
    gf_build_step(&output, &command, NULL, GF_UNHEEDED);
    return output;
}

static bool is_the_systems(const char *path) {
    return gf_starts_with(path, "/lib") || gf_starts_with(path, "/usr/lib");
}

/* A line reads "ADDRESS u NAME". Those of C++'s own library are the same on both sides. */
static void add_unique_symbols(gf_list *symbols, const char *path) {
    GF_AUTO(gf_text) output = output_of("nm --dynamic --defined-only --demangle", path);
    for (gf_span line, rest = gf_span_of(&output); gf_next_line(&line, &rest);) {
        GF_AUTO(gf_text) text = gf_textf("%.*s", (int)line.size, line.data);
        const char *mark = strchr(text.data, ' ');
        if (mark && gf_starts_with(mark, " u ") && !gf_starts_with(mark, " u std::") &&
            !gf_starts_with(mark, " u guard variable for std::"))
            gf_list_add(symbols, mark + strlen(" u "));
    }
}

/* A line of ldd's reads "NAME => PATH (ADDRESS)", or "PATH (ADDRESS)" if it was linked by its path.
 */
static libraries libraries_of(const gf_code *code) {
    const char *module = code->builds[code->build_count - 1].plain.items[GF_WORD_MODULE];
    GF_AUTO(gf_text) output = output_of("ldd", module);
    libraries found = {0};
    for (gf_span line, rest = gf_span_of(&output); gf_next_line(&line, &rest);) {
        GF_AUTO(gf_text) text = gf_textf("%.*s", (int)line.size, line.data);
        gf_path name;
        gf_path path;
        bool has_name = gf_find_between(&name, text.data, "\t", " => ");
        if (has_name && strstr(text.data, " => not found"))
            gf_list_add(&found.missing, name.s);
        if (!gf_find_between(&path, text.data, has_name ? " => " : "\t", " (0x") || *path.s != '/')
            continue;
        gf_list_add(&found.names, has_name ? name.s : path.s);
        gf_list_add(&found.paths, path.s);
        if (!is_the_systems(path.s))
            add_unique_symbols(&found.unique_symbols, path.s);
    }
    return found;
}

static bool has_own_libraries(const gf_code *code) {
    for (size_t i = 0; i < code->words.count; i++)
        if (gf_is_object(code->words.items[i]))
            return true;
    return gf_flags_hide_code(&code->all_flags);
}

static bool check_pair(const char *ours, const char *theirs, bool have_one_name, gf_error *error) {
    if (gf_same_content(ours, theirs))
        return is_the_systems(ours) ||
               gf_fail(error, "%s: both sides would share its state; " LINK_OTHERWISE,
                       gf_relative(ours).s);
    return !have_one_name ||
           gf_fail(error,
                   "%s and %s have one name, and a process can hold only one; " LINK_OTHERWISE,
                   ours, theirs);
}

bool gf_check_libraries_are_apart(const gf_code *reference, const gf_code *subject,
                                  gf_error *error) {
    if (!reference->builds->is_native || !subject->builds->is_native ||
        !has_own_libraries(reference) || !has_own_libraries(subject))
        return true;
    GF_AUTO(libraries) ours = libraries_of(reference);
    GF_AUTO(libraries) theirs = libraries_of(subject);
    for (size_t i = 0; i < ours.names.count; i++)
        for (size_t k = 0; k < theirs.names.count; k++)
            if (!check_pair(ours.paths.items[i], theirs.paths.items[k],
                            strcmp(ours.names.items[i], theirs.names.items[k]) == 0, error))
                return false;
    for (size_t i = 0; i < ours.unique_symbols.count; i++)
        if (gf_list_has(&theirs.unique_symbols, ours.unique_symbols.items[i]))
            return gf_fail(error,
                           "the shared libraries of %s and %s would have one '%s' between them; "
                           "build them with -fno-gnu-unique, or " LINK_OTHERWISE,
                           gf_code_name(reference), gf_code_name(subject),
                           ours.unique_symbols.items[i]);
    return true;
}

bool gf_check_is_self_contained(const gf_code *code, gf_error *error) {
    bool names_a_library = false;
    for (size_t i = 0; i < code->words.count; i++)
        names_a_library |=
            strstr(gf_base_name(code->words.items[i]), ".so") && gf_is_object(code->words.items[i]);
    if (!code->is_model || names_a_library || gf_language_of(code) != &gf_native)
        return gf_fail(error,
                       "%s: such a target takes only models: sources in C or C++, objects and "
                       "static libraries",
                       gf_code_name(code));
    GF_AUTO(libraries) found = libraries_of(code);
    gf_list_add_all(&found.paths, &found.missing);
    for (size_t i = 0; i < found.paths.count; i++)
        if (!is_the_systems(found.paths.items[i]))
            return gf_fail(error,
                           "%s: such a target cannot bring a shared library along; " LINK_OTHERWISE,
                           gf_relative(found.paths.items[i]).s);
    return true;
}
