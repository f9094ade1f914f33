#include "executors/build/revision.h"

#include "executors/build/cache.h"
#include "executors/build/flags.h"
#include "executors/build/old_tree.h"
#include "executors/build/snapshot.h"
#include "support/tree.h"
#include "system/git.h"

#include <stdlib.h>
#include <unistd.h>

#define IS_BUILT "%s is built, and not in that commit; link its sources instead"

/* Those that it names come first. */
static bool list_files(gf_list *files, const gf_code *code, gf_error *error) {
    GF_AUTO(gf_list) read = {0};
    bool ok = gf_list_tree(&read, gf_snapshot_path(code, "/").s, error);
    for (size_t i = 0; i < code->words.count; i++)
        gf_list_add(files, gf_normal(code->words.items[i]).s);
    for (size_t i = 0; i < read.count; i++)
        if (!gf_list_has(files, gf_join("/", read.items[i]).s))
            gf_list_add(files, gf_join("/", read.items[i]).s);
    return ok;
}

static bool has_any_outside(const gf_list *files, const char *top) {
    for (size_t i = 0; i < files->count; i++)
        if (!gf_path_below(top, gf_resolved(files->items[i]).s))
            return true;
    return false;
}

/* That of the first file that lies in one, or its superproject if other files lie outside it. */
static bool find_repository(gf_path *top, const gf_list *files, gf_error *error) {
    gf_error first;
    size_t at = 0;
    while (at < files->count &&
           !gf_find_working_tree(top, gf_parent(files->items[at]).s, at ? error : &first))
        at++;
    if (at == files->count)
        return gf_fail(error, "none of its files lies in a git repository; %s", first.message);
    for (gf_path outer; has_any_outside(files, top->s) && gf_find_superproject(&outer, top->s);)
        *top = outer;
    return true;
}

static bool export_tree(gf_code *code, const gf_list *files, const char *revision,
                        gf_error *error) {
    const char *top = code->working_tree.s;
    gf_path cache;
    if (!find_repository(&code->working_tree, files, error) ||
        !gf_find_commit(&code->commit, top, revision, error) || !gf_find_cache(&cache, error))
        return false;
    code->old_tree = gf_pathf("%s/commit-%.12s-%s", gf_resolved(cache.s).s, code->commit.s,
                              gf_short_hash(gf_hash(top, strlen(top))).s);
    return gf_export_commit(code->old_tree.s, top, code->commit.s, error);
}

static bool lacks_content(const char *path) {
    char target[sizeof GF_LACKING_CONTENT] = "";
    return readlink(path, target, sizeof target - 1) > 0 && strcmp(target, GF_LACKING_CONTENT) == 0;
}

/* A file that has moved is not lent, since it would hide its older self. `old` is where to read it.
 */
static bool take_file(gf_path *old, gf_code *code, const char *file, gf_error *error) {
    *old = gf_old_path(code, file);
    if (lacks_content(old->s)) {
        gf_remove_tree(code->old_tree.s); /* so that it is written anew after a fetch */
        return gf_fail(error, "the repository lacks the content of %s at that commit; fetch it",
                       gf_relative(file).s);
    }
    if (!gf_commit_lacks(code, file))
        return true;
    if (gf_is_object(file))
        return gf_fail(error, IS_BUILT, gf_relative(file).s);
    gf_path origin = gf_find_origin(code, file);
    if (*origin.s) {
        *old = origin;
        gf_list_addf(&code->notes, "has %s as %s", gf_relative(file).s,
                     gf_path_below(code->old_tree.s, origin.s) + 1);
    }
    return gf_lend(code, file, !*origin.s, error);
}

/* Data files and a script's modules are known only once it runs. They lie beside its first file.
 * The commit's own first file can need no tracked one that came later. */
static bool lend_neighbours(gf_code *code, const gf_code *subject, const gf_list *taken,
                            gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    const char *first = subject->words.items[0];
    bool is_first_old = gf_is_of_commit(code, code->words.items[0]);
    bool ok = gf_list_folder(&names, subject->folder.s, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        gf_path path = gf_join(subject->folder.s, names.items[i]);
        if (*names.items[i] == '.' || gf_is_object(path.s) || gf_list_has(taken, path.s) ||
            !gf_commit_lacks(code, path.s) || (subject->builds->is_native && gf_is_folder(path.s)))
            continue;
        bool is_module =
            !subject->builds->is_native && strcmp(gf_extension(path.s), gf_extension(first)) == 0;
        bool is_lent = !(is_first_old && gf_is_tracked(path.s)) &&
                       !((is_module || gf_is_folder(path.s)) && *gf_find_origin(code, path.s).s);
        if (is_lent && is_module)
            gf_list_addf(&code->notes, "lacks %s, so it may use the working tree's",
                         gf_relative(path.s).s);
        ok = gf_lend(code, path.s, is_lent, error);
    }
    return ok;
}

/* A path may also stand inside a flag, as in -DDATA="/path". */
static void move_flag(gf_list *to, const gf_code *code, const char *flag) {
    const char *path = flag + strcspn(flag, "/");
    const char *inside = strstr(flag, code->working_tree.s);
    const char *rest = inside ? inside + strlen(code->working_tree.s) : "";
    if (*path && gf_exists(path))
        gf_list_addf(to, "%.*s%s", (int)(path - flag), flag, gf_old_path(code, path).s);
    else if (inside && strchr("/\",", *rest))
        gf_list_addf(to, "%.*s%s%s", (int)(inside - flag), flag, code->old_tree.s, rest);
    else
        gf_list_add(to, flag);
}

static bool move_flags(gf_list *to, const gf_code *code, const gf_list *flags, gf_error *error) {
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (gf_starts_with(flag, "-L/") && gf_exists(flag + 2) && gf_commit_lacks(code, flag + 2))
            return gf_fail(error, IS_BUILT, gf_relative(flag + 2).s);
        move_flag(to, code, flag);
    }
    return true;
}

static bool check_module_paths(const gf_code *code, const gf_code *subject, gf_error *error) {
    static const char *const variables[] = {"PYTHONPATH", "NODE_PATH", "CLASSPATH"};
    for (size_t i = 0; i < GF_COUNT(variables) && !subject->builds->is_native; i++) {
        for (const char *rest = getenv(variables[i]); rest && *rest; rest += *rest == ':') {
            gf_path entry = gf_pathf("%.*s", (int)strcspn(rest, ":"), rest);
            rest += strlen(entry.s);
            if (*entry.s == '/' && gf_is_of_commit(code, gf_old_path(code, entry.s).s))
                return gf_fail(
                    error,
                    "%s would give it today's %s; import that by a path from the script instead",
                    variables[i], entry.s);
        }
    }
    return true;
}

static bool take_files(gf_code *code, const gf_code *subject, const char *revision,
                       gf_error *error) {
    GF_AUTO(gf_list) files = {0};
    if (subject->kind == GF_COMMAND)
        return gf_fail(error,
                       "it is a command or a built program, and gridfuzz can build only sources");
    if (!list_files(&files, subject, error) || !export_tree(code, &files, revision, error))
        return false;
    bool has_any = false;
    for (size_t i = 0; i < files.count; i++) {
        gf_path old;
        if (!take_file(&old, code, files.items[i], error))
            return false;
        has_any |= gf_is_of_commit(code, old.s);
        if (i < subject->words.count)
            gf_list_add(&code->words, old.s);
    }
    if (!has_any && subject->builds->is_native)
        return gf_fail(error, "%.7s has none of its files, so it would be held to itself",
                       code->commit.s);
    return lend_neighbours(code, subject, &files, error) &&
           check_module_paths(code, subject, error) &&
           move_flags(&code->flags, code, &subject->flags, error) &&
           move_flags(&code->all_flags, code, &subject->all_flags, error);
}

bool gf_take_from_revision(gf_code *reference, const gf_code *subject, gf_error *error) {
    GF_AUTO(gf_text) revision = gf_textf("%s", reference->words.items[0]);
    gf_error cause;
    if (!gf_is_given(subject))
        return gf_fail(error, "a reference at %s is a subject's own code, and no subject is given",
                       revision.data);
    gf_list_free(&reference->words);
    if (!take_files(reference, subject, revision.data, &cause))
        return gf_fail(error, "%s at %s: %s", gf_code_name(subject), revision.data, cause.message);
    reference->kind = subject->kind;
    reference->label = gf_namef("%.7s", reference->commit.s);
    reference->description = subject->description;
    reference->has_typed_grids = subject->has_typed_grids;
    reference->call = subject->call ? gf_strdup(subject->call) : NULL;
    gf_list_add_all(&reference->needs, &subject->needs);
    gf_list_add_all(&reference->unchecked, &subject->unchecked);
    return true;
}

bool gf_check_is_of_revision(gf_code *reference, gf_error *error) {
    GF_AUTO(gf_list) files = {0};
    GF_AUTO(gf_text) lent = {0};
    GF_AUTO(gf_text) outside = {0};
    if (!list_files(&files, reference, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        gf_path real;
        if (!realpath(files.items[i], real.s) || gf_is_of_commit(reference, real.s))
            continue;
        if (gf_is_of_commit(reference, gf_old_path(reference, real.s).s))
            return gf_fail(error,
                           "%s: would be built with today's %s; let the build find that by -I and "
                           "a path within the repository",
                           reference->label.s, gf_relative(real.s).s);
        gf_text *names = gf_path_below(reference->working_tree.s, real.s) ? &lent : &outside;
        gf_text_printf(names, "%s%s", names->size ? ", " : "", gf_relative(real.s).s);
    }
    if (lent.size > 0)
        gf_list_addf(&reference->notes, "lacks %s, so it was built with the working tree's",
                     lent.data);
    if (outside.size > 0)
        gf_list_addf(&reference->notes,
                     "is of a repository that does not hold %s, so both sides have today's",
                     outside.data);
    return true;
}
