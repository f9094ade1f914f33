#include "executors/build/rustc.h"

#include "executors/build/cache.h"
#include "executors/build/flags.h"
#include "support/span.h"

/* Stable rustc passes these on to LLVM. Folded branches would hide the steps to a deep fault. */
#define COVERAGE                                                                                   \
    "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 "                              \
    "-Cllvm-args=-simplifycfg-branch-fold-threshold=0"

static void add_own_flags(gf_rustc *r) {
    gf_list_add_words(&r->flags, "-Cdebuginfo=1 -Cstrip=none -Csymbol-mangling-version=v0");
    if (r->profile == GF_RUST_RELEASE)
        return;
    gf_list_add_words(&r->flags, "-Copt-level=1 -Coverflow-checks=on -Cdebug-assertions=on "
                                 "-Cforce-frame-pointers=on " COVERAGE);
    gf_list_add(&r->flags, r->build->code->is_model
                               ? "-Cllvm-args=-sanitizer-coverage-trace-pc-guard"
                               : "-Cllvm-args=-sanitizer-coverage-trace-pc");
    if (r->profile == GF_RUST_COMPARING)
        gf_list_add(&r->flags, "-Cllvm-args=-sanitizer-coverage-trace-compares");
}

/* Those of the whole description are for C and C++. */
static void add_users_flags(gf_rustc *r) {
    const gf_list *given = &r->build->code->flags;
    for (size_t i = 0; i < given->count; i++) {
        const char *flag = given->items[i];
        bool is_for_cargo =
            gf_starts_with(flag, "--features") ||
            gf_has_word("--all-features --no-default-features --offline --locked --frozen", flag) ||
            (i > 0 && strcmp(given->items[i - 1], "--features") == 0);
        gf_list_add(is_for_cargo && r->manifest ? &r->cargo_flags : &r->flags, flag);
    }
}

/* A file that is not the first of its crate is a module, which that one names. */
static void find_files(gf_rustc *r) {
    const gf_list *files = &r->build->code->words;
    for (size_t i = 0; i < files->count; i++) {
        const char **place = gf_is_cargo_manifest(files->items[i]) ? &r->manifest : &r->root;
        if (!*place && !gf_is_object(files->items[i]))
            *place = files->items[i];
    }
    r->folder = gf_parent(r->manifest ? r->manifest : r->root);
}

bool gf_rustc_open(gf_rustc *r, gf_error *error) {
    gf_list command = {0};
    find_files(r);
    add_own_flags(r);
    add_users_flags(r);
    gf_list_add_words(&command, "rustc -vV");
    return gf_rust_step(&r->key, r, &command, error) &&
           (gf_find_between(&r->target, r->key.data, "\nhost: ", "\n") ||
            gf_fail(error, "rustc does not say which machine it is for")) &&
           gf_add_runtime_to_key(&r->key, error);
}

void gf_rustc_free(gf_rustc *r) {
    gf_text_free(&r->key);
    gf_list_free(&r->flags);
    gf_list_free(&r->cargo_flags);
    gf_list_free(&r->crates);
}

bool gf_rust_step(gf_text *output, gf_rustc *r, gf_list *command, gf_error *error) {
    if (gf_build_step(output, command, r->folder.s, error))
        return true;
    for (gf_span line, rest = gf_span_of(output); gf_next_line(&line, &rest);)
        if (!gf_starts_with(line.data, "{\"")) /* cargo's messages for us */
            gf_text_printf(&r->build->complaints, "%.*s\n", (int)line.size, line.data);
    return false;
}
