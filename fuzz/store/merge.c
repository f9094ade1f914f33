#include "store/merge.h"

#include "store/summary.h"

/* Copies the plain files of a folder that the other lacks or, if `replace`, all of them. */
static bool copy_files(const char *to, const char *from, bool replace, gf_error *error) {
    gf_list names = {0};
    gf_text content = {0};
    bool ok = gf_list_folder(&names, from, error) && gf_make_folders(to, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        gf_path source = gf_join(from, names.items[i]);
        gf_path copy = gf_join(to, names.items[i]);
        if (gf_is_folder(source.s) || (gf_exists(copy.s) && !replace) ||
            !strcmp(names.items[i], GF_MACHINE_LOCK))
            continue;
        ok = gf_read_file(&content, source.s, error) &&
             (replace ? gf_write_file : gf_write_scratch)(copy.s, &content, error);
    }
    gf_list_free(&names);
    gf_text_free(&content);
    return ok;
}

static bool merge_cases(const char *to, const char *from, gf_error *error) {
    return copy_files(to, from, false, error);
}

static bool merge_finding(const char *to, const char *from, gf_error *error) {
    gf_path draft;
    gf_finding ours = {.folder = gf_pathf("%s", to)};
    if (gf_exists(to)) /* open in either is open, until a run says otherwise */
        return gf_exists(gf_join(from, GF_FINDING_FIXED).s) || gf_finding_mark(&ours, false, error);
    return gf_begin_folder(&draft, to, error) &&
           gf_commit_folder(draft.s, to, copy_files(draft.s, from, true, error), error);
}

/* Another machine of the same name keeps its own row; the same machine keeps its later counts. */
static bool merge_machine(const char *to, const char *from, gf_error *error) {
    GF_AUTO(gf_machine_state) theirs = {0};
    GF_AUTO(gf_machine_state) ours = {0};
    gf_error absent;
    if (gf_machine_state_read(&theirs, from, error) != GF_READ)
        return !gf_exists(gf_join(from, GF_MACHINE_STATE).s);
    gf_path folder = gf_pathf("%s", to);
    gf_read_status status = gf_machine_state_read(&ours, to, &absent);
    if (gf_exists(to) && strcmp(ours.id.s, theirs.id.s) != 0) {
        folder = gf_pathf("%s-%s", to, gf_short_hash(gf_hash_string(theirs.id.s)).s);
        gf_machine_state_free(&ours);
        status = gf_machine_state_read(&ours, folder.s, &absent);
    }
    if (status == GF_READ && ours.cases >= theirs.cases)
        return true;
    return copy_files(gf_join(folder.s, GF_MACHINE_NEWS).s, gf_join(from, GF_MACHINE_NEWS).s, false,
                      error) &&
           copy_files(folder.s, from, true, error);
}

bool gf_merge_campaign(const char *dir, const char *other, gf_error *error) {
    static const struct {
        const char *name;
        bool (*merge)(const char *to, const char *from, gf_error *error);
    } parts[] = {
        {GF_SEEDS, merge_cases}, {GF_FINDINGS, merge_finding}, {GF_MACHINES, merge_machine}};
    GF_AUTO(gf_summary) readable = {0};
    bool ok = gf_summarize(&readable, other, NULL, error);
    for (size_t part = 0; ok && part < GF_COUNT(parts); part++) {
        gf_list names = {0};
        gf_path from = gf_join(other, parts[part].name);
        gf_path to = gf_join(dir, parts[part].name);
        ok = gf_list_folder(&names, from.s, error);
        for (size_t i = 0; ok && i < names.count; i++)
            ok = parts[part].merge(gf_join(to.s, names.items[i]).s,
                                   gf_join(from.s, names.items[i]).s, error);
        gf_list_free(&names);
    }
    return ok;
}
