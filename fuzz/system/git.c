#include "system/git.h"

#include "support/span.h"
#include "system/process.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { SECONDS_FOR_GIT = 600 };

/* In a hook, git's own variables would name another repository, or the user's index. */
static bool run_git(gf_text *output, const char *index, const char *const *words, gf_error *error) {
    GF_AUTO(gf_list) command = {0};
    gf_list_add_words(&command,
                      "env -u GIT_DIR -u GIT_WORK_TREE -u GIT_INDEX_FILE -u GIT_TRACE LC_ALL=C");
    if (index)
        gf_list_addf(&command, "GIT_INDEX_FILE=%s", index);
    gf_list_add_words(
        &command,
        "git -c core.hooksPath=/dev/null -c core.fsmonitor= -c core.splitIndex=false "
        "-c core.sparseCheckout=false -c submodule.recurse=false -c core.warnAmbiguousRefs=false");
    while (*words)
        gf_list_add(&command, *words++);
    gf_text_truncate(output, 0);
    bool ok = gf_run_tool(output, (gf_launch){.command = &command}, SECONDS_FOR_GIT, error);
    gf_text_truncate(output, output->size - gf_ends_with(gf_string(output), "\n"));
    return ok || output->size == 0 ? ok : gf_fail(error, "git says: %s", output->data);
}

#define GIT(output, index, error, ...)                                                             \
    run_git(output, index, (const char *[]){__VA_ARGS__, NULL}, error)

bool gf_find_working_tree(gf_path *top, const char *folder, gf_error *error) {
    GF_AUTO(gf_text) output = {0};
    if (!GIT(&output, NULL, error, "-C", folder, "rev-parse", "--show-toplevel"))
        return false;
    *top = gf_pathf("%s", gf_string(&output));
    return true;
}

bool gf_find_superproject(gf_path *outer, const char *top) {
    GF_AUTO(gf_text) output = {0};
    bool ok =
        GIT(&output, NULL, GF_UNHEEDED, "-C", top, "rev-parse", "--show-superproject-working-tree");
    *outer = gf_pathf("%s", gf_string(&output));
    return ok && output.size > 0;
}

bool gf_is_tracked(const char *path) {
    GF_AUTO(gf_text) output = {0};
    return GIT(&output, NULL, GF_UNHEEDED, "--literal-pathspecs", "-C", gf_parent(path).s,
               "ls-files", "--", gf_base_name(path)) &&
           output.size > 0;
}

static bool is_shallow(const char *git_folder) {
    GF_AUTO(gf_text) output = {0};
    return GIT(&output, NULL, GF_UNHEEDED, "--git-dir", git_folder, "rev-parse",
               "--is-shallow-repository") &&
           strcmp(gf_string(&output), "true") == 0;
}

static bool find_commit(gf_name *commit, const char *git_folder, const char *top,
                        const char *revision, gf_error *error) {
    GF_AUTO(gf_text) output = {0};
    GF_AUTO(gf_text) wanted = gf_textf("%s", revision);
    /* In two steps, since a suffix would become a part of a revision such as ":/text". */
    for (int step = 0; step < 2; step++) {
        if (!GIT(&output, NULL, error, "--git-dir", git_folder, "rev-parse", "--verify", "--quiet",
                 "--end-of-options", wanted.data))
            return is_shallow(git_folder)
                       ? gf_fail(error,
                                 "%s is a shallow clone that lacks %s; run git fetch --unshallow "
                                 "there, or give actions/checkout fetch-depth: 0",
                                 top, revision)
                       : gf_fail(error,
                                 "%s is no commit of the repository %s; see that it is spelt "
                                 "right, and fetched",
                                 revision, top);
        gf_text_truncate(&wanted, 0);
        gf_text_printf(&wanted, "%s^{commit}", gf_string(&output));
    }
    *commit = gf_namef("%s", gf_string(&output));
    return true;
}

bool gf_find_commit(gf_name *commit, const char *top, const char *revision, gf_error *error) {
    return find_commit(commit, gf_join(top, ".git").s, top, revision, error);
}

#define GIT_IN(files, git_folder) "-C", files, "--git-dir", git_folder, "--work-tree", files

static bool says_only_what_is_lacking(const gf_text *output) {
    for (gf_span line, rest = gf_span_of(output); gf_next_line(&line, &rest);)
        if (!gf_starts_with(line.data, "error: unable to read sha1 file of "))
            return false;
    return output->size > 0;
}

static bool check_out(const char *files, const char *index, const char *git_folder,
                      const char *commit, gf_error *error) {
    GF_AUTO(gf_text) output = {0};
    if (!GIT(&output, index, error, GIT_IN(files, git_folder), "read-tree", commit))
        return false;
    if (GIT(&output, index, error, GIT_IN(files, git_folder), "checkout-index", "--all"))
        return true;
    if (!says_only_what_is_lacking(&output) ||
        !GIT(&output, index, error, GIT_IN(files, git_folder), "ls-files", "--deleted", "-z"))
        return false;
    for (const char *name = output.data; name < output.data + output.size; name += strlen(name) + 1)
        if (symlink(GF_LACKING_CONTENT, gf_join(files, name).s) != 0)
            return gf_fail_errno(error, "write", gf_join(files, name).s);
    return true;
}

/* A submodule's folder is empty until it is written, and another run may be first. */
static bool write_files(const char *to, const char *git_folder, const char *commit,
                        gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    gf_path draft;
    if (gf_is_folder(to) && gf_list_folder(&names, to, error) && names.count > 0)
        return true;
    if (!gf_make_folders(gf_parent(to).s, error) || !gf_make_unique_folder(&draft, to, error))
        return false;
    gf_path files = gf_join(draft.s, "files");
    bool ok = gf_make_folders(files.s, error) &&
              check_out(files.s, gf_join(draft.s, "index").s, git_folder, commit, error) &&
              (rename(files.s, to) == 0 || errno == ENOTEMPTY || errno == EEXIST ||
               gf_fail_errno(error, "write", to));
    gf_remove_tree(draft.s);
    return ok;
}

static bool export_commit(const char *to, const char *git_folder, const char *top,
                          const char *commit, gf_error *error) {
    GF_AUTO(gf_text) entries = {0};
    if (!write_files(to, git_folder, commit, error) ||
        !GIT(&entries, NULL, error, "--git-dir", git_folder, "ls-tree", "--full-tree", "-r", "-d",
             "-z", commit))
        return false;
    for (const char *entry = entries.data; entries.size > 0 && entry < entries.data + entries.size;
         entry += strlen(entry) + 1) {
        const char *const submodule = "160000 commit ";
        const char *tab = strchr(entry, '\t');
        if (!gf_starts_with(entry, submodule) || !tab)
            continue;
        gf_name own = gf_namef("%.*s", (int)(tab - entry - (ptrdiff_t)strlen(submodule)),
                               entry + strlen(submodule));
        gf_path folder = gf_join(top, tab + 1);
        gf_path its_git = gf_join(folder.s, ".git");
        if (!gf_exists(its_git.s)) /* one that has since been removed leaves its history */
            its_git = gf_pathf("%s/modules/%s", git_folder, tab + 1);
        if (gf_exists(its_git.s) &&
            (!find_commit(&own, its_git.s, folder.s, own.s, error) ||
             !export_commit(gf_join(to, tab + 1).s, its_git.s, folder.s, own.s, error)))
            return false;
    }
    return true;
}

bool gf_export_commit(const char *to, const char *top, const char *commit, gf_error *error) {
    return export_commit(to, gf_join(top, ".git").s, top, commit, error);
}
