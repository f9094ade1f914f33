#include "executors/workspace.h"

#include "support/tree.h"
#include "system/process.h"
#include "system/scratch.h"

#include <fcntl.h>
#include <sys/stat.h>

bool gf_command_has_changed(const gf_workspace *w) {
    return w->code->command_stamp && w->command.count == 0 &&
           gf_command_stamp(w->code) != w->code->command_stamp;
}

/* The folder's time is set to zero, so any file that a case adds or removes shows. */
bool gf_workspace_is_fresh(const gf_workspace *w) {
    struct stat status;
    return w->descriptor > 0 && fstat(w->descriptor, &status) == 0 && status.st_mtime == 0 &&
           !gf_command_has_changed(w);
}

void gf_workspace_outdate(gf_workspace *w) {
    gf_close(&w->descriptor);
}

bool gf_workspace_has(const gf_workspace *w, const char *path) {
    struct stat status;
    return gf_list_has(&w->data, path) || gf_list_has(&w->inputs, path) ||
           gf_list_has(&w->outputs, path) ||
           lstat(gf_pathf("%s%s", w->root.s, path).s, &status) == 0;
}

static gf_path inside(const gf_workspace *w, const char *path) {
    return gf_pathf("%s%s", w->root.s, gf_normal(path).s);
}

static bool link_all(const gf_workspace *w, const gf_list *paths, const char *stream,
                     gf_error *error) {
    for (size_t i = 0; i < paths->count; i++) {
        remove(inside(w, paths->items[i]).s);
        if (!gf_make_link(inside(w, paths->items[i]).s, stream, error))
            return false;
    }
    return true;
}

/* The copy finds its neighbours through links. */
static bool use_copy_of_command(gf_workspace *w, gf_error *error) {
    const gf_list *words = &w->code->words;
    const char *file = gf_command_file(w->code);
    GF_AUTO(gf_list) names = {0};
    gf_list_free(&w->command);
    for (size_t i = 0; i < words->count; i++)
        gf_list_add(&w->command, words->items[i] == file ? inside(w, file).s : words->items[i]);
    bool ok = gf_list_folder(&names, gf_parent(file).s, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        gf_path neighbour = gf_join(gf_parent(file).s, names.items[i]);
        ok = gf_make_link(inside(w, neighbour.s).s, neighbour.s, error);
    }
    return ok;
}

/* By its real path, which is how the program will name what is in it. */
static bool make_root(gf_workspace *w, gf_error *error) {
    gf_path made;
    return gf_scratch_folder(&made, "subject", error) &&
           (realpath(made.s, w->root.s) || gf_fail_errno(error, "read", made.s));
}

bool gf_workspace_lay_out(gf_workspace *w, gf_error *error) {
    gf_workspace_outdate(w);
    if (!*w->root.s && !make_root(w, error))
        return false;
    w->folder = inside(w, w->code->folder.s);
    gf_remove_tree(w->root.s);
    bool ok = gf_make_folders(w->folder.s, error) && gf_snapshot_lay_out(w->code, w->root.s, error);
    for (size_t i = 0; ok && i < w->data.count; i++)
        ok = gf_copy_entry(inside(w, w->data.items[i]).s, w->data.items[i], error);
    if (!ok || !link_all(w, &w->inputs, "/dev/stdin", error) ||
        !link_all(w, &w->outputs, gf_pathf("/dev/fd/%d", GF_ANSWER_DESCRIPTOR).s, error))
        return false;
    if ((w->command.count > 0 || gf_command_has_changed(w)) && !use_copy_of_command(w, error))
        return false;
    w->descriptor = open(w->folder.s, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return (w->descriptor > 0 && futimens(w->descriptor, (struct timespec[2]){{0}}) == 0) ||
           gf_fail_errno(error, "write", w->folder.s);
}

void gf_workspace_free(gf_workspace *w) {
    gf_workspace_outdate(w);
    if (*w->root.s)
        gf_remove_tree(w->root.s);
    gf_list_free(&w->inputs);
    gf_list_free(&w->outputs);
    gf_list_free(&w->data);
    gf_list_free(&w->command);
}
