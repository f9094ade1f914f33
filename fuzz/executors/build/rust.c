/* Rust, built twice: checked, with coverage, and as a release. A model is a static library, which
 * is linked into a module as a C model's objects are. */
#include "executors/build/cache.h"
#include "executors/build/cargo.h"
#include "executors/build/flags.h"
#include "executors/build/model_build.h"
#include "executors/build/toolchain_output.h"
#include "runtime/module.h"
#include "support/tree.h"
#include "system/install.h"
#include "system/scratch.h"

/* Files in an entry. */
#define PRODUCT "product"
#define FUNCTIONS "functions"

static gf_list rustc_command(const gf_rustc *r) {
    gf_list command = {0};
    bool has_edition = false;
    for (size_t i = 0; i < r->flags.count; i++)
        has_edition |= gf_starts_with(r->flags.items[i], "--edition");
    gf_list_add_words(&command, "rustc --crate-name=tested --cap-lints=allow -Copt-level=3");
    gf_list_add_words(&command, has_edition ? "" : "--edition=2021");
    gf_list_add_words(&command,
                      r->build->code->is_model ? "--crate-type=staticlib -Cpanic=abort" : "");
    gf_list_add_all(&command, &r->crates);
    gf_list_add_all(&command, &r->flags);
    return command;
}

static bool add_own_crate(gf_rustc *r, gf_error *error) {
    GF_AUTO(gf_cache_entry) entry = {0};
    GF_AUTO(gf_text) output = {0};
    gf_list command = {0};
    if (!gf_cache_open(&entry, &r->key, false, error))
        return false;
    gf_list_addf(&r->crates, "--extern=gridfuzz=%s/libgridfuzz.rlib", entry.path.s);
    if (entry.found)
        return true;
    gf_list_add_words(
        &command, "rustc --edition=2021 --crate-type=rlib -Copt-level=3 -Cdebuginfo=1 --out-dir");
    gf_list_add(&command, entry.draft.s);
    gf_list_add(&command, gf_data_path("runtime/gridfuzz.rs").s);
    return gf_rust_step(&output, r, &command, error) && gf_cache_commit(&entry, error);
}

/* rustc says which files the root reads. */
static bool take_sources(gf_rustc *r, const char *scratch, gf_error *error) {
    const gf_code *code = r->build->code;
    GF_AUTO(gf_text) rule = {0};
    GF_AUTO(gf_list) files = {0};
    gf_path path = gf_join(scratch, "sources.d");
    gf_list command = rustc_command(r);
    gf_list_addf(&command, "--emit=dep-info=%s", path.s);
    gf_list_add(&command, r->root);
    if (!gf_rust_step(&rule, r, &command, error) || !gf_read_file(&rule, path.s, error))
        return false;
    gf_list_prerequisites(&files, &rule);
    gf_list_add_missing(&files, &code->words);
    for (size_t i = 0; i < files.count; i++)
        if (!gf_snapshot_add(code, files.items[i], error) ||
            !gf_add_file_hash(&r->key, files.items[i], gf_snapshot_path(code, files.items[i]).s,
                              error))
            return false;
    return true;
}

/* It follows the root's own text, so that private items are in scope. The expression has a file to
 * itself, by whose name the compiler's messages point to the description's key. */
static bool add_glue_of_call(const gf_rustc *r, const char *root, const char *scratch,
                             gf_error *error) {
    const gf_code *code = r->build->code;
    gf_path expression = gf_join(scratch, "call");
    GF_AUTO(gf_text) call = gf_textf("{%s\n}", code->call);
    GF_AUTO(gf_text) text = {0};
    if (r->root && !gf_read_file(&text, root, error))
        return false;
    gf_text_printf(&text,
                   "\nstruct GridfuzzCall;\nimpl ::gridfuzz::glue::Expression for GridfuzzCall "
                   "{\nconst TICKS: bool = %s;\nfn evaluate(mut gridfuzz_arguments: "
                   "::gridfuzz::glue::Arguments) -> ::gridfuzz::glue::Given {\n",
                   code->is_called_each_tick ? "true" : "false");
    if (!r->root)
        gf_text_printf(&text, "use ::%s::*;\n", r->package.s);
    for (size_t i = 0; i < code->parameters.count; i++) {
        const char *name = code->parameters.items[i];
        const char *type = strchr(name, ' ') + 1;
        gf_text_printf(&text, "let r#%.*s: %s%s = gridfuzz_arguments.%s();\n",
                       (int)(type - 1 - name), name, *type == '[' ? "&mut " : "", type,
                       *type == '[' ? "cells" : type);
    }
    gf_text_printf(&text,
                   "::gridfuzz::glue::NumberOrNothing::given(include!(r####\"%s\"####))\n}\n}\n::"
                   "gridfuzz::model!(::gridfuzz::glue::Call<GridfuzzCall>);\n",
                   expression.s);
    return gf_write_scratch(expression.s, &call, error) && gf_write_scratch(root, &text, error);
}

static void add_runtime_files(gf_list *command, const char *prefix, const char *names) {
    GF_AUTO(gf_list) each = {0};
    gf_list_add_words(&each, names);
    gf_list_addf(command, "%s-D_GNU_SOURCE", prefix);
    gf_list_addf(command, "%s-O1", prefix);
    gf_list_addf(command, "%s-I%s", prefix, gf_data_path("include").s);
    for (size_t i = 0; i < each.count; i++)
        gf_list_addf(command, "%s%s/%s.c", prefix, gf_data_path("runtime").s, each.items[i]);
}

/* From a copy of the snapshot, under the names that the user knows. */
static bool compile(gf_text *output, gf_rustc *r, const char *scratch, const char *product,
                    gf_error *error) {
    const gf_code *code = r->build->code;
    gf_path tree = gf_join(scratch, "tree");
    gf_path root = gf_pathf("%s%s", tree.s,
                            gf_normal(r->root ? r->root : gf_join(r->folder.s, "call.rs").s).s);
    if (!gf_snapshot_lay_out(code, tree.s, error) ||
        (code->call && !add_glue_of_call(r, root.s, scratch, error)))
        return false;
    gf_list command = rustc_command(r);
    gf_list_addf(&command, "--remap-path-prefix=%s=/", tree.s);
    gf_list_addf(&command, "--remap-path-prefix=%s/call=%s", scratch, code->place_of_call.s);
    if (code->is_model)
        gf_list_add(&command, "--print=native-static-libs");
    else
        add_runtime_files(&command, "-Clink-arg=", "server comparisons");
    gf_list_add_words(&command, code->is_model ? "-o" : "-Clink-arg=-lc -o");
    gf_list_add(&command, product);
    gf_list_add(&command, root.s);
    return gf_rust_step(output, r, &command, error);
}

static bool has_symbol(const gf_text *archive, const char *prefix, const char *name) {
    gf_name symbol = gf_namef("%s%s", prefix, name);
    return memmem(archive->data, archive->size, symbol.s, strlen(symbol.s) + 1) != NULL;
}

/* See the trait in runtime/gridfuzz.rs. */
static void export_functions(gf_text *functions, gf_list *command, const gf_code *code,
                             const gf_text *archive) {
    GF_AUTO(gf_list) all = {0};
    gf_list_add_words(&all, GF_MODEL_FUNCTIONS);
    for (size_t i = 0; i < all.count; i++) {
        const char *name = all.items[i];
        gf_list_addf(command, "-Wl,--defsym=gf_rust_lacks_%s=gf_rust_undefined", name);
        if (has_symbol(archive, "gf_rust_lacks_", name) ||
            (code->call && !code->is_called_each_tick && strcmp(name, "step") == 0))
            continue;
        gf_text_printf(functions, " %s", name);
        gf_list_addf(command, "-Wl,--undefined=gf_rust_%s,--defsym=gridfuzz_%s=gf_rust_%s", name,
                     name, name);
    }
    gf_text_printf(functions, "%s%s", has_symbol(archive, "gf_", "expect") ? " expect" : "",
                   has_symbol(archive, "gf_", "reject") ? " reject" : "");
}

static bool link_module(gf_rustc *r, const char *library, const gf_text *notes, const char *draft,
                        gf_error *error) {
    const gf_code *code = r->build->code;
    GF_AUTO(gf_text) archive = {0};
    GF_AUTO(gf_text) functions = {0};
    gf_path libraries = {""};
    gf_list command = {0};
    if (!gf_read_file(&archive, library, error))
        return false;
    if (!has_symbol(&archive, "gf_rust_", "start"))
        return gf_fail(error,
                       "%s: has no \"call\", and no gridfuzz::model!(TYPE) in its first .rs file",
                       gf_code_name(code));
    gf_list_add_words(&command,
                      "cc -shared -fPIC -Wl,--gc-sections,--no-undefined,-z,now -Xlinker");
    gf_list_addf(&command, "--version-script=%s/module.map", gf_data_path("runtime").s);
    export_functions(&functions, &command, code, &archive);
    add_runtime_files(&command, "", "module module_edges comparisons");
    gf_list_add(&command, library);
    for (size_t i = 0; i < code->words.count; i++)
        if (gf_is_object(code->words.items[i]))
            gf_list_add(&command, code->words.items[i]);
    for (size_t i = 0; i < r->crates.count; i++)
        if (gf_starts_with(r->crates.items[i], "-Lnative="))
            gf_list_addf(&command, "-L%s", strchr(r->crates.items[i], '=') + 1);
    gf_find_between(&libraries, gf_string(notes), "native-static-libs: ", "\n");
    gf_list_add_words(&command, libraries.s);
    gf_list_add(&command, "-o");
    gf_list_add(&command, gf_join(draft, PRODUCT).s);
    return gf_rust_step(&archive, r, &command, error) &&
           gf_write_scratch(gf_join(draft, FUNCTIONS).s, &functions, error);
}

static bool find_or_make(gf_path *folder, gf_rustc *r, const char *scratch, gf_error *error) {
    const gf_code *code = r->build->code;
    GF_AUTO(gf_cache_entry) entry = {0};
    GF_AUTO(gf_text) notes = {0};
    if ((code->is_model && !add_own_crate(r, error)) ||
        (r->manifest && !gf_build_package(r, error)) ||
        (r->root && !take_sources(r, scratch, error)))
        return false;
    gf_text_printf(&r->key, "%d %s %s\n", code->is_called_each_tick, code->place_of_call.s,
                   code->call ? code->call : "");
    gf_add_words_to_key(&r->key, &code->parameters);
    gf_add_words_to_key(&r->key, &r->flags);
    if (!gf_cache_open(&entry, &r->key, gf_flags_hide_code(&code->flags), error))
        return false;
    *folder = entry.path;
    gf_path made = code->is_model ? gf_join(scratch, "library.a") : gf_join(entry.draft.s, PRODUCT);
    return entry.found ||
           (compile(&notes, r, scratch, made.s, error) &&
            (!code->is_model || link_module(r, made.s, &notes, entry.draft.s, error)) &&
            gf_cache_commit(&entry, error));
}

/* `folder` gets the product. */
static bool build_as(gf_path *folder, gf_name *version, gf_build *build, gf_rust_profile profile,
                     gf_error *error) {
    GF_AUTO(gf_rustc) r = {build, profile, .root = NULL};
    gf_path scratch;
    if (!gf_rustc_open(&r, error) || !gf_scratch_folder(&scratch, "rust", error))
        return false;
    const char *name = strstr(r.key.data, "rustc ");
    *version = gf_namef("%.*s", name ? (int)strcspn(name, "(\n") : 0, name ? name : "");
    bool ok =
        (r.root || build->code->call ||
         gf_fail(error, "%s: needs a \"call\", or a .rs file with a model beside it in \"link\"",
                 gf_relative(r.manifest).s)) &&
        find_or_make(folder, &r, scratch.s, error);
    gf_remove_tree(scratch.s);
    return ok;
}

static bool add_build(gf_path *folder, gf_build *build, gf_rust_profile profile, gf_error *error) {
    gf_code *code = build->code;
    bool is_checked = profile == GF_RUST_CHECKED;
    gf_name version;
    if (!build_as(folder, &version, build, profile, error))
        return false;
    gf_executable *made = &code->builds[code->build_count++];
    *made = (gf_executable){
        gf_namef(is_checked ? "checked" : "optimized"), .reuse = GF_REUSE_SERVER, .is_native = true,
        .is_instrumented = is_checked, .stack_signal = is_checked && code->is_model ? SIGABRT : 0};
    gf_list_add(&made->plain, gf_join(folder->s, PRODUCT).s);
    gf_list_add_all(&made->warm, &made->plain);
    gf_list_add_all(&made->by_hand, &made->plain);
    GF_AUTO(gf_text)
    words = gf_textf("%s%s", version.s,
                     is_checked ? "with overflow checks and debug assertions, but no sanitizer"
                                : "as a release");
    for (size_t i = 0; i < code->flags.count; i++)
        gf_text_printf(&words, "%s %s", i == 0 ? ", then" : "", code->flags.items[i]);
    gf_list_add(&code->made_by, words.data);
    return true;
}

static bool build_rust(gf_build *build, gf_error *error) {
    gf_code *code = build->code;
    GF_AUTO(gf_text) text = {0};
    gf_path folder;
    if (code->kind == GF_SOURCE && !gf_read_file(&text, build->file, error))
        return false;
    code->is_model =
        code->kind == GF_LINK || (code->description && strstr(gf_string(&text), "gridfuzz::"));
    return add_build(&folder, build, GF_RUST_CHECKED, error) &&
           add_build(&folder, build, GF_RUST_RELEASE, error) &&
           (!code->is_model || (gf_read_file(&text, gf_join(folder.s, FUNCTIONS).s, error) &&
                                gf_finish_model(code, gf_string(&text), error)));
}

static bool build_comparing(gf_executable *comparing, gf_build *build, gf_error *error) {
    gf_path folder;
    gf_name version;
    if (!build_as(&folder, &version, build, GF_RUST_COMPARING, error))
        return false;
    gf_list_add(&comparing->plain, build->code->builds->plain.items[GF_WORD_HOST]);
    gf_list_add(&comparing->plain, gf_join(folder.s, PRODUCT).s);
    return true;
}

const gf_language gf_rust = {".rs", "rustc", build_rust, .has_models = true,
                             .build_comparing = build_comparing};
