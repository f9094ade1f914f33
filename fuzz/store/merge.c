/* Merging campaign folders, for machines that share no disk. */
#include "store/summary.h"

#include "store/finding.h"

/* Copies the plain files of a folder that the other lacks or, if `replace`, all of them. */
static bool copy_files(const char *to, const char *from, bool replace, gf_error *error) {
    gf_list names = {0};
    gf_text content = {0};
    bool ok = gf_list_folder(&names, from, error) && gf_make_folders(to, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        gf_path source = gf_join(from, names.items[i]);
        gf_path copy = gf_join(to, names.items[i]);
        if (gf_is_folder(source.s) || (gf_exists(copy.s) && !replace) ||
            !strcmp(names.items[i], "lock"))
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
    if (gf_exists(to)) /* open in either is open, until a run says otherwise */
        return gf_finding_is_fixed(from) || gf_finding_mark(to, false, error);
    return gf_begin_folder(&draft, to, error) &&
           gf_commit_folder(draft.s, to, copy_files(draft.s, from, true, error), error);
}

static json_t *read_state(const char *folder, gf_error *error) {
    bool too_new = false;
    return gf_json_read(gf_join(folder, "state.json").s, &too_new, error);
}

/* Another machine of the same name keeps its own row; the same machine keeps its later counts. */
static bool merge_machine(const char *to, const char *from, gf_error *error) {
    gf_error absent;
    json_t *theirs = read_state(from, error);
    if (!theirs)
        return !gf_exists(gf_join(from, "state.json").s);
    const char *id = gf_json_get(theirs, "id");
    gf_path folder = gf_pathf("%s", to);
    json_t *ours = read_state(to, &absent);
    if (gf_exists(to) && strcmp(gf_json_get(ours, "id"), id) != 0) {
        folder = gf_pathf("%s-%06x", to, (unsigned)(gf_hash(id, strlen(id)) >> 40));
        json_decref(ours);
        ours = read_state(folder.s, &absent);
    }
    bool ok = (ours && gf_json_count(ours, "cases") >= gf_json_count(theirs, "cases")) ||
              (copy_files(gf_join(folder.s, "news").s, gf_join(from, "news").s, false, error) &&
               copy_files(folder.s, from, true, error));
    json_decref(ours);
    json_decref(theirs);
    return ok;
}

bool gf_merge_campaign(const char *dir, const char *other, gf_error *error) {
    static const struct {
        const char *name;
        bool (*merge)(const char *to, const char *from, gf_error *error);
    } parts[] = {{"corpus", merge_cases}, {"findings", merge_finding}, {"machines", merge_machine}};
    json_t *readable = gf_summarize(other, NULL, error);
    bool ok = readable != NULL;
    json_decref(readable);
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
