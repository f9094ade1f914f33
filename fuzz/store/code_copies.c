#include "store/code_copies.h"

#include "executors/build/snapshot.h"
#include "store/paths.h"
#include "support/escape.h"
#include "support/tree.h"

/* The files that were named stand at the top too, where they are easy to find. */
static gf_path top_copy(const char *folder, const char *role, size_t index, const char *file) {
    return gf_pathf("%s/%s-%zu%s", folder, role, index + 1, gf_extension(file));
}

static gf_path snapshot_of(const char *folder, const char *role) {
    return gf_absolute(gf_pathf("%s/" GF_FINDING_SNAPSHOT "/%s", folder, role).s);
}

bool gf_write_code_copies(const char *folder, const char *role, const gf_code *code,
                          gf_error *error) {
    if (!*code->snapshot.s)
        return true;
    for (size_t i = 0; code->kind != GF_COMMAND && i < code->words.count; i++) {
        const char *file = code->words.items[i];
        if (!gf_copy_file(top_copy(folder, role, i, file).s, gf_snapshot_path(code, file).s,
                          GF_COPY_DURABLY, error))
            return false;
    }
    return gf_copy_tree(snapshot_of(folder, role).s, gf_snapshot_path(code, "/").s, GF_COPY_DURABLY,
                        error);
}

/* A header may have been found through CPATH, from any folder above it. */
static bool add_include_folders(gf_code *code, const char *snapshot, gf_error *error) {
    GF_AUTO(gf_list) files = {0};
    bool ok = gf_list_tree(&files, snapshot, error);
    for (size_t i = 0; i < files.count; i++) {
        for (gf_path below = gf_parent(files.items[i]); strcmp(below.s, ".") != 0;
             below = gf_parent(below.s)) {
            gf_path folder = gf_join(snapshot, below.s);
            if (!gf_list_has(&code->include_folders, folder.s))
                gf_list_add(&code->include_folders, folder.s);
        }
    }
    return ok;
}

bool gf_fall_back_on_copies(gf_code *code, const char *folder, const char *role, gf_error *error) {
    gf_path snapshot = snapshot_of(folder, role);
    bool fell_back = false;
    for (size_t i = 0; i < code->words.count; i++) {
        char **file = &code->words.items[i];
        if (**file != '/' || gf_exists(*file))
            continue;
        gf_path copy = gf_pathf("%s%s", snapshot.s, gf_normal(*file).s);
        if (!gf_is_file(copy.s))
            copy = gf_absolute(top_copy(folder, role, i, *file).s);
        if (!gf_is_file(copy.s))
            continue;
        gf_warn("gridfuzz: %s is not here, so the finding's copy of it is used", *file);
        free(*file);
        *file = gf_strdup(copy.s);
        fell_back = true;
    }
    return !fell_back || add_include_folders(code, snapshot.s, error);
}
