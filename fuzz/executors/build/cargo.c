#include "executors/build/cargo.h"

#include "executors/build/cache.h"
#include "executors/build/toolchain_output.h"
#include "support/escape.h"
#include "support/span.h"
#include "support/tree.h"
#include "system/json.h"

#include <sys/stat.h>

/* In the folder that cargo builds in. */
#define WRAPPER "rustc-wrapper"
#define SOURCES "sources"

/* RUSTFLAGS would replace the package's own. Build scripts and macros have no --target, and get
 * none of ours. */
static bool write_wrapper(const gf_rustc *r, const char *folder, gf_error *error) {
    gf_path path = gf_join(folder, WRAPPER);
    GF_AUTO(gf_text) script = gf_textf("#!/bin/sh\ncase \" $* \" in *\" --target \"*) exec \"$@\"");
    for (size_t i = 0; i < r->flags.count; i++) {
        gf_text_puts(&script, " ");
        gf_escape_shell(&script, r->flags.items[i]);
    }
    gf_text_puts(&script, ";; esac\nexec \"$@\"\n");
    return gf_make_folders(folder, error) &&
           (gf_exists(path.s) || gf_write_scratch(path.s, &script, error)) &&
           (chmod(path.s, 0700) == 0 || gf_fail_errno(error, "write", path.s));
}

/* Cargo goes by times, and would miss a file that an older one has replaced. */
static bool has_change_that_cargo_misses(const char *stamp) {
    GF_AUTO(gf_text) then = {0};
    struct stat built;
    if (stat(stamp, &built) != 0 || !gf_read_file(&then, stamp, GF_UNHEEDED))
        return false;
    for (gf_span line, rest = gf_span_of(&then); gf_next_line(&line, &rest);) {
        const char *space = memrchr(line.data, ' ', line.size);
        gf_path file = gf_pathf("%.*s", space ? (int)(space - line.data) : 0, line.data);
        GF_AUTO(gf_text) now = {0};
        struct stat status;
        if (stat(file.s, &status) == 0 && gf_ends_with(file.s, ".rs") &&
            gf_add_file_hash(&now, file.s, file.s, GF_UNHEEDED) &&
            !gf_starts_with(line.data, now.data) &&
            (status.st_mtim.tv_sec < built.st_mtim.tv_sec ||
             (status.st_mtim.tv_sec == built.st_mtim.tv_sec &&
              status.st_mtim.tv_nsec <= built.st_mtim.tv_nsec)))
            return true;
    }
    return false;
}

static bool run_cargo(gf_text *messages, gf_rustc *r, const char *folder, gf_error *error) {
    gf_list command = {0};
    gf_list_add_words(&command,
                      "env CARGO_PROFILE_RELEASE_LTO=false"); /* which needs a whole program */
    gf_list_addf(&command, "RUSTC_WRAPPER=%s/" WRAPPER, folder);
    gf_list_add_words(
        &command, "cargo build --lib --release --quiet --message-format=json-render-diagnostics");
    gf_list_addf(&command, "--target=%s", r->target.s);
    gf_list_addf(&command, "--target-dir=%s", folder);
    gf_list_add_all(&command, &r->cargo_flags);
    return gf_rust_step(messages, r, &command, error);
}

/* Of two crates with one name, the later is nearer to the package. */
static void name_crate(gf_rustc *r, const char *name, const char *file) {
    gf_name flag = gf_namef("--extern=%s=", name);
    GF_AUTO(gf_list) before = r->crates;
    r->crates = (gf_list){0};
    for (size_t i = 0; i < before.count; i++)
        if (!gf_starts_with(before.items[i], flag.s))
            gf_list_add(&r->crates, before.items[i]);
    gf_list_addf(&r->crates, "%s%s", flag.s, file);
}

static bool take_artifact(gf_rustc *r, gf_list *sources, const json_t *message, gf_error *error) {
    const json_t *target = json_object_get(message, "target");
    const char *manifest = gf_json_get(message, "manifest_path");
    GF_AUTO(gf_list) files = {0};
    GF_AUTO(gf_list) kinds = {0};
    gf_name name = gf_json_name(target, "name");
    for (char *dash = name.s; (dash = strchr(dash, '-'));)
        *dash = '_';
    gf_json_to_list(&files, json_object_get(message, "filenames"));
    gf_json_to_list(&kinds, json_object_get(target, "kind"));
    if (strstr(gf_json_get(message, "package_id"), "path+file"))
        gf_list_add(sources, manifest);
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (!gf_list_has(&kinds, "proc-macro") &&
            !(gf_ends_with(file, ".rlib") && strstr(file, r->target.s)))
            continue;
        name_crate(r, name.s, file);
        if (!gf_add_file_hash(&r->key, file, file, error))
            return false;
        if (!gf_same_content(manifest, r->manifest))
            continue;
        GF_AUTO(gf_text) rule = {0};
        r->package = name;
        if (!gf_read_file(&rule, gf_with_extension(file, ".d").s, error))
            return false;
        gf_list_prerequisites(sources, &rule);
    }
    return true;
}

static bool take_messages(gf_rustc *r, gf_list *sources, const gf_text *messages, gf_error *error) {
    for (gf_span line, rest = gf_span_of(messages); gf_next_line(&line, &rest);) {
        json_auto_t *message = json_loadb(line.data, line.size, 0, NULL);
        const json_t *paths = json_object_get(message, "linked_paths"); /* of a build script */
        for (size_t i = 0; i < json_array_size(paths); i++)
            gf_list_addf(&r->crates, "-L%s", json_string_value(json_array_get(paths, i)));
        if (strcmp(gf_json_get(message, "reason"), "compiler-artifact") == 0 &&
            !take_artifact(r, sources, message, error))
            return false;
    }
    return *r->package.s || gf_fail(error,
                                    "%s: has no library that a crate can use; give [lib] the "
                                    "crate-type \"rlib\", and name a package, not a workspace",
                                    gf_relative(r->manifest).s);
}

/* The lock file lies beside the workspace's manifest. */
static void add_workspace(gf_list *sources, gf_path folder) {
    while (strcmp(folder.s, "/") != 0 && !gf_exists(gf_join(folder.s, "Cargo.lock").s))
        folder = gf_parent(folder.s);
    if (!gf_exists(gf_join(folder.s, "Cargo.toml").s))
        return;
    gf_list_add(sources, gf_join(folder.s, "Cargo.toml").s);
    gf_list_add(sources, gf_join(folder.s, "Cargo.lock").s);
}

bool gf_build_package(gf_rustc *r, gf_error *error) {
    GF_AUTO(gf_text) key = gf_textf("%s\n%s\n", r->manifest, r->key.data);
    GF_AUTO(gf_text) messages = {0};
    GF_AUTO(gf_text) hashes = {0};
    GF_AUTO(gf_list) sources = {0};
    gf_path cache;
    gf_add_words_to_key(&key, &r->flags);
    gf_add_words_to_key(&key, &r->cargo_flags);
    if (!gf_which(&cache, "cargo"))
        return gf_fail(error, "%s: cannot be built here; install one of: cargo",
                       gf_relative(r->manifest).s);
    if (!gf_find_cache(&cache, error))
        return false;
    gf_path folder =
        gf_pathf("%s/cargo-%016llx", cache.s, (unsigned long long)gf_hash(key.data, key.size));
    gf_path stamp = gf_join(folder.s, SOURCES);
    if (has_change_that_cargo_misses(stamp.s))
        gf_remove_tree(folder.s);
    if (!write_wrapper(r, folder.s, error) || !run_cargo(&messages, r, folder.s, error) ||
        !take_messages(r, &sources, &messages, error))
        return false;
    gf_list_addf(&r->crates, "-Ldependency=%s/release/deps", folder.s);
    gf_list_addf(&r->crates, "-Ldependency=%s/%s/release/deps", folder.s, r->target.s);
    add_workspace(&sources, gf_normal(r->folder.s));
    for (size_t i = 0; i < sources.count; i++) {
        const char *file = sources.items[i];
        if (!gf_starts_with(file, folder.s) && !(gf_snapshot_add(r->build->code, file, error) &&
                                                 gf_snapshot_verify(r->build->code, file, error) &&
                                                 gf_add_file_hash(&hashes, file, file, error)))
            return false;
    }
    return gf_write_scratch(stamp.s, &hashes, error);
}
