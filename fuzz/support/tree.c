#include "support/tree.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool list_below(gf_list *paths, const char *root, const char *prefix, gf_error *error) {
    gf_path path = gf_join(root, prefix);
    DIR *folder = opendir(path.s);
    if (!folder)
        return errno == ENOENT || gf_fail_errno(error, "list", path.s);
    GF_AUTO(gf_list) names = {0};
    for (struct dirent *entry; (entry = readdir(folder));)
        if (!gf_has_word(". ..", entry->d_name) && !gf_starts_with(entry->d_name, ".draft-"))
            gf_list_addf(&names, "%s%s", prefix, entry->d_name);
    closedir(folder);
    for (size_t i = 0; i < names.count; i++) {
        struct stat status;
        if (lstat(gf_join(root, names.items[i]).s, &status) != 0 || !S_ISDIR(status.st_mode))
            gf_list_add(paths, names.items[i]);
        else if (!list_below(paths, root, gf_join(names.items[i], "").s, error))
            return false;
    }
    return true;
}

bool gf_list_tree(gf_list *paths, const char *root, gf_error *error) {
    bool ok = list_below(paths, root, "", error);
    gf_list_sort(paths);
    return ok;
}

bool gf_copy_file(const char *to, const char *from, gf_copy_mode mode, gf_error *error) {
    GF_AUTO(gf_text) content = {0};
    if (mode == GF_COPY_MISSING && gf_exists(to))
        return true;
    if (!gf_read_file(&content, from, error) || !gf_make_folders(gf_parent(to).s, error) ||
        !(mode == GF_COPY_DURABLY ? gf_write_file : gf_write_scratch)(to, &content, error))
        return false;
    return access(from, X_OK) != 0 || chmod(to, 0755) == 0 || gf_fail_errno(error, "write", to);
}

bool gf_copy_tree(const char *to, const char *from, gf_copy_mode mode, gf_error *error) {
    GF_AUTO(gf_list) paths = {0};
    bool ok = gf_list_tree(&paths, from, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        gf_path source = gf_join(from, paths.items[i]);
        gf_path copy = gf_join(to, paths.items[i]);
        gf_path target = {{0}};
        if (readlink(source.s, target.s, sizeof target.s - 1) > 0)
            ok = gf_make_link(copy.s, target.s, error);
        else if (gf_is_file(source.s))
            ok = gf_copy_file(copy.s, source.s, mode, error);
    }
    return ok;
}

bool gf_same_content(const char *a, const char *b) {
    GF_AUTO(gf_text) first = {0};
    GF_AUTO(gf_text) second = {0};
    return gf_read_file(&first, a, GF_UNHEEDED) && gf_read_file(&second, b, GF_UNHEEDED) &&
           gf_text_equal(&first, &second);
}

bool gf_add_file_hash(gf_text *lines, const char *name, const char *path, gf_error *error) {
    GF_AUTO(gf_text) content = {0};
    if (!gf_read_file(&content, path, error))
        return false;
    gf_text_printf(lines, "%s %llx\n", name,
                   (unsigned long long)gf_hash(gf_string(&content), content.size));
    return true;
}
