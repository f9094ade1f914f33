#include "store/paths.h"

#include "support/escape.h"

#include <unistd.h>

gf_path gf_pending_path(const char *dir, const char *id) {
    return gf_join(gf_join(dir, GF_PENDING).s, id);
}

gf_path gf_finding_path(const char *dir, const char *id) {
    gf_path pending = gf_pending_path(dir, id);
    return gf_is_folder(pending.s) ? pending : gf_join(gf_join(dir, GF_FINDINGS).s, id);
}

gf_path gf_machine_path(const char *dir, const char *machine) {
    return gf_join(gf_join(dir, GF_MACHINES).s, machine);
}

gf_path gf_sync_log_path(const char *dir, const char *machine, int64_t number) {
    return gf_pathf("%s/" GF_MACHINE_SYNC_LOG "/%06lld", gf_machine_path(dir, machine).s,
                    (long long)number);
}

gf_path gf_seeds_path(const char *dir, const char *target) {
    return gf_join(gf_join(dir, GF_SEEDS).s, target);
}

bool gf_list_part(gf_list *names, const char *dir, const char *part, gf_error *error) {
    GF_AUTO(gf_list) all = {0};
    gf_path folder = gf_join(dir, part);
    bool ok = gf_list_folder(&all, folder.s, error);
    for (size_t i = 0; i < all.count; i++)
        if (gf_is_folder(gf_join(folder.s, all.items[i]).s))
            gf_list_add(names, all.items[i]);
    return ok;
}

bool gf_set_aside(const char *dir, const char *path, const char *why, gf_error *error) {
    gf_path damaged = gf_join(dir, GF_DAMAGED_FILES "/");
    gf_path folder;
    if (!gf_make_folders(damaged.s, error) || !gf_make_unique_folder(&folder, damaged.s, error))
        return false;
    gf_path to = gf_join(folder.s, gf_base_name(path));
    if (rename(path, to.s) != 0) {
        rmdir(folder.s);
        return !gf_exists(path) || gf_fail(error, "%s: is damaged, and cannot be moved", path);
    }
    gf_warn("gridfuzz: %s; set aside as %s", why, to.s);
    return true;
}
