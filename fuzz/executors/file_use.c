#include "executors/file_use.h"

#include <sys/stat.h>

bool gf_is_named_like_input(const char *path) {
    const char *name = gf_base_name(path);
    return gf_has_word(".in .inp", gf_extension(name)) || strcasestr(name, "input") ||
           strcasestr(name, "sample") || strcasestr(name, "example") || !strcmp(name, "in.txt");
}

bool gf_is_named_like_output(const char *path) {
    const char *name = gf_base_name(path);
    return strcasestr(name, "out") || strcasestr(name, "ans") || strcasestr(name, "result");
}

/* What interpreters and sanitizers look for on their own. */
static bool is_noise(const char *path) {
    return strstr(path, "/__pycache__/") || strstr(path, "/node_modules") ||
           strstr(path, "/.gridfuzz-") || strcmp(gf_base_name(path), "package.json") == 0 ||
           strstr(path, "/linux-vdso.so") || gf_base_name(path)[0] == '<' ||
           gf_starts_with(gf_base_name(path), ".hotspot");
}

static void add_once(gf_list *list, const char *path) {
    if (!gf_list_has(list, path))
        gf_list_add(list, path);
}

static gf_list without(const gf_list *all, const gf_list *unwanted) {
    gf_list rest = {0};
    for (size_t i = 0; i < all->count; i++)
        if (!gf_list_has(unwanted, all->items[i]))
            gf_list_add(&rest, all->items[i]);
    return rest;
}

static void add_written(gf_files_used *used, gf_file_use use, const char *copy, const char *path) {
    struct stat status;
    bool has_content = lstat(copy, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    if (!has_content && use != GF_FILE_UNWRITABLE)
        return;
    if (use != GF_FILE_AS_OUTPUT) {
        add_once(&used->written, path);
        return;
    }
    GF_AUTO(gf_list) others = used->written;
    used->written = (gf_list){0};
    gf_list_add(&used->written, path);
    gf_list_add_missing(&used->written, &others);
    used->moved_output = true;
}

static void add_outside(gf_files_used *used, gf_file_use use, const char *path) {
    if (use != GF_FILE_READ && use != GF_FILE_MISSING)
        return;
    if (gf_has_word("/dev/stdin /dev/fd/0 /proc/self/fd/0", path))
        used->read_standard_input = true;
    else if (gf_is_named_like_input(path) && gf_has_word(".txt .in .inp .dat", gf_extension(path)))
        add_once(&used->far_inputs, path);
}

/* Python lists the source's own folder for every import, so that says nothing. */
static void add_listed(gf_files_used *used, const gf_code *code, const char *folder) {
    GF_AUTO(gf_list) names = {0};
    if (gf_starts_with(gf_join(code->folder.s, "").s, gf_join(folder, "").s))
        return;
    gf_list_folder(&names, folder, GF_UNHEEDED);
    for (size_t i = 0; i < names.count; i++)
        if (!is_noise(gf_pathf("%s/%s/", folder, names.items[i]).s))
            add_once(&used->sought, gf_join(folder, names.items[i]).s);
}

gf_files_used gf_files_used_by(const gf_launcher *launcher) {
    const gf_text *log = &launcher->files;
    gf_path root = gf_join(launcher->workspace.root.s, "");
    gf_files_used used = {.read_standard_input = gf_launcher_read_input(launcher)};
    GF_AUTO(gf_list) absent = {0};
    GF_AUTO(gf_list) made = {0};
    for (size_t at = 0; at + 1 < log->size; at += strlen(log->data + at) + 1) {
        gf_file_use use = (gf_file_use)log->data[at];
        gf_path copy = gf_normal(log->data + at + 1);
        if (!gf_starts_with(copy.s, root.s)) {
            add_outside(&used, use, copy.s);
            continue;
        }
        const char *path = copy.s + strlen(root.s) - 1;
        if (is_noise(path) || use == GF_FILE_READ)
            continue;
        if (use == GF_FILE_LISTED)
            add_listed(&used, launcher->workspace.code, path);
        else if (use == GF_FILE_SOUGHT)
            add_once(&used.sought, path);
        else
            add_once(use == GF_FILE_MISSING ? &absent : &made, path);
        if (use == GF_FILE_WRITTEN || use == GF_FILE_UNWRITABLE || use == GF_FILE_AS_OUTPUT)
            add_written(&used, use, copy.s, path);
    }
    used.missing = without(&absent, &made);
    GF_AUTO(gf_list) sought = used.sought;
    used.sought = without(&sought, &made);
    return used;
}

void gf_files_used_free(gf_files_used *used) {
    gf_list_free(&used->missing);
    gf_list_free(&used->sought);
    gf_list_free(&used->written);
    gf_list_free(&used->far_inputs);
    *used = (gf_files_used){0};
}
