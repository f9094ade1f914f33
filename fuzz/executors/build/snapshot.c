#include "executors/build/snapshot.h"

#include "support/tree.h"

gf_path gf_snapshot_path(const gf_code *code, const char *path) {
    return gf_pathf("%s/files%s", code->snapshot.s, gf_normal(path).s);
}

gf_path gf_overlay_path(const gf_code *code, const char *path) {
    return gf_pathf("%s/overlay%s", code->snapshot.s, gf_normal(path).s);
}

/* A copy of a tree has only the folders that hold something. */
bool gf_copy_entry(const char *to, const char *from, gf_error *error) {
    if (!gf_is_folder(from))
        return gf_copy_file(to, from, GF_COPY_MISSING, error);
    return gf_make_folders(to, error) &&
           gf_write_scratch(gf_join(to, ".gridfuzz-folder").s, &(gf_text){0}, error);
}

bool gf_snapshot_add(const gf_code *code, const char *path, gf_error *error) {
    return gf_copy_entry(gf_snapshot_path(code, path).s, path, error);
}

bool gf_snapshot_verify(const gf_code *code, const char *path, gf_error *error) {
    return gf_same_content(gf_snapshot_path(code, path).s, path) ||
           gf_fail(error, "%s: changed while it was being built; try again", gf_relative(path).s);
}

bool gf_snapshot_lay_out(const gf_code *code, const char *root, gf_error *error) {
    return gf_copy_tree(root, gf_snapshot_path(code, "/").s, GF_COPY_ALL, error) &&
           gf_copy_tree(root, gf_overlay_path(code, "/").s, GF_COPY_ALL, error);
}

static uint64_t hash_of_contents(const gf_code *code) {
    GF_AUTO(gf_list) files = {0};
    GF_AUTO(gf_text) text = {0};
    uint64_t sum = 0;
    gf_list_tree(&files, gf_snapshot_path(code, "/").s, GF_UNHEEDED);
    for (size_t i = 0; i < files.count; i++) {
        gf_text_truncate(&text, 0);
        gf_add_file_hash(&text, "", gf_snapshot_path(code, gf_join("/", files.items[i]).s).s,
                         GF_UNHEEDED);
        sum += gf_hash(gf_string(&text), text.size);
    }
    return sum;
}

bool gf_have_same_files(const gf_code *a, const gf_code *b) {
    return *a->snapshot.s && *b->snapshot.s && hash_of_contents(a) == hash_of_contents(b);
}

uint64_t gf_code_hash(const gf_code *code) {
    if (code->kind == GF_OWN || code->kind == GF_COMMAND)
        return code->command_hash;
    GF_AUTO(gf_list) named = {0};
    GF_AUTO(gf_list) all = {0};
    GF_AUTO(gf_text) lines = {0};
    for (size_t i = 0; i < code->words.count; i++) {
        const char *file = code->words.items[i];
        gf_list_add(&named, gf_normal(file).s);
        gf_add_file_hash(&lines, file, gf_snapshot_path(code, file).s, GF_UNHEEDED);
    }
    gf_text_puts(&lines, code->call ? code->call : "");
    gf_list_tree(&all, gf_snapshot_path(code, "/").s, GF_UNHEEDED);
    for (size_t i = 0; i < all.count; i++) {
        gf_path file = gf_join("/", all.items[i]);
        if (!gf_list_has(&named, file.s))
            gf_add_file_hash(&lines, file.s, gf_snapshot_path(code, file.s).s, GF_UNHEEDED);
    }
    return gf_hash(gf_string(&lines), lines.size);
}
