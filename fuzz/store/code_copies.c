#include "store/code_copies.h"

#include "subjects/build/source.h"

static gf_path copy_name(const char *folder, const char *role, size_t index, const char *file) {
    const char *dot = strrchr(gf_base_name(file), '.');
    return gf_pathf("%s/%s-%zu%s", folder, role, index + 1, dot ? dot : "");
}

/* Those below the file's own folder keep their names, so that its copy finds them. */
static bool copy_headers(const char *folder, const char *file, gf_error *error) {
    gf_list files = {0};
    gf_text content = {0};
    gf_path home = gf_join(gf_parent(file).s, "");
    bool ok = true;
    gf_list_with_headers(&files, file);
    for (size_t i = 1; ok && i < files.count; i++) {
        const char *header = files.items[i];
        if (!gf_starts_with(header, home.s) || strstr(header + strlen(home.s), ".."))
            continue;
        gf_path copy = gf_join(folder, header + strlen(home.s));
        ok = gf_exists(copy.s) || (gf_read_file(&content, header, error) &&
                                   gf_make_folders(gf_parent(copy.s).s, error) &&
                                   gf_write_file(copy.s, &content, error));
    }
    gf_text_free(&content);
    gf_list_free(&files);
    return ok;
}

bool gf_write_code_copies(const char *folder, const char *role, const gf_code *code,
                          gf_error *error) {
    gf_text content = {0};
    gf_error moved_away;
    bool ok = true;
    for (size_t i = 0; ok && code->kind != GF_COMMAND && i < code->words.count; i++)
        ok = !gf_read_file(&content, code->words.items[i], &moved_away) ||
             (gf_write_file(copy_name(folder, role, i, code->words.items[i]).s, &content, error) &&
              copy_headers(folder, code->words.items[i], error));
    gf_text_free(&content);
    return ok;
}

void gf_fall_back_on_copies(gf_code *code, const char *folder, const char *role) {
    for (size_t i = 0; code->kind != GF_COMMAND && i < code->words.count; i++) {
        char **file = &code->words.items[i];
        gf_path copy = gf_absolute(copy_name(folder, role, i, *file).s);
        if (gf_exists(*file) || !gf_exists(copy.s))
            continue;
        fprintf(stderr, "gridfuzz: %s is not here, so the finding's copy of it is used\n", *file);
        free(*file);
        *file = gf_strdup(copy.s);
    }
}
