#include "store/corpus.h"

#include "input/registry.h"
#include "store/guess.h"
#include "store/paths.h"
#include "system/install.h"

#include <sys/stat.h>
#include <unistd.h>

enum { HASH_DIGITS = 16, DEEPEST_FOLDER = 16 };

gf_name gf_content_name(const gf_text *text) {
    return gf_namef("%016llx.in", (unsigned long long)gf_hash(gf_string(text), text->size));
}

bool gf_is_content_name(const char *name) {
    return strspn(name, "0123456789abcdef") == HASH_DIGITS &&
           strcmp(name + HASH_DIGITS, ".in") == 0;
}

gf_path gf_corpus_to_read(const gf_config *config) {
    gf_path shipped = gf_data_path("corpus");
    gf_path real;
    return !config->described && realpath(shipped.s, real.s) ? gf_relative(real.s)
                                                             : gf_pathf(GF_LOCAL_CORPUS);
}

/* An installed corpus is not the user's to change; a checkout's, which the build links to, is. */
gf_path gf_corpus_to_write(const gf_config *config) {
    struct stat status;
    bool in_checkout = lstat(gf_data_path("corpus").s, &status) == 0 && S_ISLNK(status.st_mode);
    return in_checkout ? gf_corpus_to_read(config) : gf_pathf(GF_LOCAL_CORPUS);
}

gf_path gf_corpus_folder(const char *corpus, const gf_simulation *sim) {
    gf_path real;
    bool is_own = realpath(corpus, real.s) && strcmp(gf_base_name(real.s), sim->name) == 0;
    return is_own ? gf_pathf("%s", corpus) : gf_join(corpus, sim->name);
}

static bool find_below(gf_list *files, const char *folder, const gf_simulation *sim, int depth,
                       gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    bool ok = gf_list_folder(&names, folder, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        gf_path path = gf_join(folder, names.items[i]);
        const gf_simulation *named = gf_registered_named(names.items[i]);
        if (!gf_is_folder(path.s) && gf_is_named_as_case(path.s))
            gf_list_add(files, path.s);
        else if (!gf_is_folder(path.s) || (sim && named && strcmp(named->name, sim->name) != 0) ||
                 (gf_is_finding(folder) && strcmp(names.items[i], GF_FINDING_SNAPSHOT) == 0))
            continue;
        else if (depth == DEEPEST_FOLDER)
            ok = gf_fail(error, "%s: lies more than %d folders deep", path.s, DEEPEST_FOLDER);
        else
            ok = find_below(files, path.s, sim, depth + 1, error);
    }
    return ok;
}

bool gf_find_cases(gf_list *files, const char *path, const gf_simulation *sim, gf_error *error) {
    if (gf_is_folder(path))
        return find_below(files, path, sim, 0, error);
    gf_list_add(files, path);
    return gf_exists(path) || gf_fail_errno(error, "read", path);
}

/* Of a campaign's folder, only its corpus is taken: its findings are for a person to name. */
bool gf_gather_cases(gf_list *files, const gf_list *paths, const gf_config *config,
                     const gf_simulation *sim, gf_error *error) {
    GF_AUTO(gf_list) all = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        bool is_campaign = gf_is_folder(gf_join(path, GF_MACHINES).s);
        if (!gf_find_cases(&all, is_campaign ? gf_join(path, GF_SEEDS).s : path, NULL, error))
            return false;
    }
    for (size_t i = 0; i < all.count; i++) {
        const gf_simulation *guess =
            gf_guess_simulation(all.items[i], config->sim ? GF_UNHEEDED : error);
        if (!guess && !config->sim)
            return false;
        if (guess == sim || !guess || config->described)
            gf_list_add(files, all.items[i]);
    }
    return true;
}

static bool is_plain_name(const char *name) {
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    return name[0] && name[0] != '.' && !name[strspn(name, allowed)];
}

bool gf_name_case(gf_path *name, const gf_case_file *file, const char *wanted, gf_error *error) {
    const char *base = gf_base_name(file->path.s);
    if (wanted)
        *name = gf_pathf("%s", wanted);
    else if (file->of_finding)
        *name = gf_pathf("%s", file->finding.id);
    else if (!is_plain_name(base) || gf_is_content_name(base))
        *name = gf_pathf("case-%s", gf_short_hash(gf_case_hash(&file->input)).s);
    else
        *name = gf_with_extension(base, "");
    return (is_plain_name(name->s) && !gf_is_content_name(gf_pathf("%s.in", name->s).s)) ||
           gf_fail(error, "'%s' cannot name a case; use letters, digits, '.', '_' and '-'",
                   name->s);
}

bool gf_holds_other_case(const char *path, const gf_config *config, const gf_case *c) {
    GF_AUTO(gf_case_file) there = {0};
    return gf_exists(path) && !(gf_case_file_read(&there, path, config, GF_UNHEEDED) &&
                                gf_case_equal(&there.input, c));
}

bool gf_remove_case(const char *path, gf_error *error) {
    if (unlink(path) != 0)
        return gf_fail_errno(error, "remove", path);
    unlink(gf_with_extension(path, ".out").s);
    return true;
}
