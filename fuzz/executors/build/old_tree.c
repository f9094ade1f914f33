#include "executors/build/old_tree.h"

#include "support/hashset.h"
#include "support/span.h"
#include "support/tree.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

const char *gf_path_below(const char *folder, const char *path) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && (!path[size] || path[size] == '/') ? path + size
                                                                                  : NULL;
}

gf_path gf_resolved(const char *path) {
    gf_path real;
    if (gf_is_folder(path) && realpath(path, real.s))
        return real;
    return realpath(gf_parent(path).s, real.s) ? gf_join(real.s, gf_base_name(path))
                                               : gf_normal(path);
}

gf_path gf_old_path(const gf_code *code, const char *path) {
    gf_path real = gf_resolved(path);
    const char *rest = gf_path_below(code->working_tree.s, real.s);
    return rest && !gf_path_below(code->old_tree.s, real.s)
               ? gf_pathf("%s%s", code->old_tree.s, rest)
               : gf_pathf("%s", path);
}

bool gf_is_of_commit(const gf_code *code, const char *path) {
    gf_path real;
    return realpath(path, real.s) && gf_path_below(code->old_tree.s, real.s);
}

static bool is_lent_already(const gf_code *code, const char *path) {
    gf_path target = {""};
    return readlink(gf_old_path(code, path).s, target.s, sizeof target.s - 1) > 0 &&
           strcmp(target.s, gf_resolved(path).s) == 0;
}

/* In a folder that is lent, the path leads back to the working tree. */
bool gf_commit_lacks(const gf_code *code, const char *path) {
    gf_path old = gf_old_path(code, path);
    struct stat status;
    return gf_path_below(code->old_tree.s, old.s) &&
           (lstat(old.s, &status) != 0 || is_lent_already(code, path));
}

bool gf_lend(const gf_code *code, const char *path, bool is_lent, gf_error *error) {
    gf_path link = gf_old_path(code, path);
    if (!is_lent)
        return !is_lent_already(code, path) || unlink(link.s) == 0 || errno == ENOENT ||
               gf_fail_errno(error, "remove", link.s);
    return gf_make_folders(gf_parent(link.s).s, error) &&
           (symlink(gf_resolved(path).s, link.s) == 0 || errno == EEXIST ||
            gf_fail_errno(error, "write", link.s));
}

/* What an import or an include calls it. A package goes by its folder. */
static gf_path stem_of(const char *path) {
    gf_path stem = gf_with_extension(gf_base_name(path), "");
    return gf_has_word("__init__ index", stem.s) ? gf_pathf("%s", gf_base_name(gf_parent(path).s))
                                                 : stem;
}

static size_t add_words(gf_hashset *words, const char *path) {
    enum { MOST_BYTES = 1 << 20 };
    GF_AUTO(gf_text) text = {0};
    size_t added = 0;
    gf_read_start(&text, path, MOST_BYTES, GF_UNHEEDED);
    for (gf_span word, rest = gf_span_of(&text); gf_next_token(&word, &rest);)
        added += gf_hashset_add(words, gf_hash(word.data, word.size));
    return added;
}

/* The share of their words that both have. */
static double likeness_of(const char *a, const char *b) {
    GF_AUTO(gf_hashset) of_b = {0};
    GF_AUTO(gf_hashset) of_both = {0};
    size_t each = add_words(&of_both, a);
    size_t all = each + add_words(&of_both, b);
    each += add_words(&of_b, b);
    return all > 0 ? (double)(each - all) / (double)all : 0;
}

gf_path gf_find_origin(const gf_code *code, const char *path) {
    GF_AUTO(gf_list) files = {0};
    gf_path origin = {""};
    double best = 0.5;
    gf_list_tree(&files, code->old_tree.s, GF_UNHEEDED);
    for (size_t i = 0; i < files.count; i++) {
        gf_path old = gf_join(code->old_tree.s, files.items[i]);
        if (!gf_is_folder(path) && strcmp(gf_extension(old.s), gf_extension(path)) != 0)
            continue;
        if (gf_exists(gf_join(code->working_tree.s, files.items[i]).s) ||
            !gf_is_of_commit(code, old.s))
            continue;
        double likeness = (strcmp(stem_of(old.s).s, stem_of(path).s) == 0) +
                          (gf_is_folder(path) ? 0 : likeness_of(old.s, path));
        origin = likeness > best ? old : origin;
        best = likeness > best ? likeness : best;
    }
    return origin;
}
