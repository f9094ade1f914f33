#include "store/merge.h"

#include "store/summary.h"
#include "support/tree.h"

static bool merge_cases(const char *to, const char *from, gf_error *error) {
    return gf_copy_tree(to, from, GF_COPY_MISSING, error);
}

/* If `id` is not NULL, the copy goes by that. */
static bool copy_finding(const char *to, const char *from, const char *id, gf_error *error) {
    GF_AUTO(gf_finding) copy = {0};
    gf_path draft;
    if (gf_exists(to))
        return true;
    if (!gf_begin_folder(&draft, to, error))
        return false;
    bool complete = gf_copy_tree(draft.s, from, GF_COPY_DURABLY, error);
    if (complete && id && gf_finding_read(&copy, draft.s, error) == GF_READ) {
        free(copy.id);
        copy.id = gf_strdup(id);
        complete = gf_finding_rewrite(&copy, (gf_finding_files){0}, error);
    }
    return gf_commit_folder(draft.s, to, complete, error);
}

static bool merge_pending(const char *to, const char *from, gf_error *error) {
    return copy_finding(to, from, NULL, error);
}

static bool add_cases(const char *to, const gf_finding *theirs, gf_error *error) {
    GF_AUTO(gf_list) files = {0};
    GF_AUTO(gf_text) text = {0};
    gf_path kept;
    gf_list_add(&files, gf_finding_case(theirs).s);
    bool ok = gf_list_other_cases(&files, theirs->folder.s, error);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = gf_read_file(&text, files.items[i], error) &&
             gf_finding_add_case(&kept, to, &text, error);
    return ok;
}

/* Two findings of one id are one if both are open, or if they have one case. Then open in either is
 * open, until a run says otherwise. Otherwise theirs keeps a folder of its own. */
static bool merge_finding(const char *to, const char *from, gf_error *error) {
    GF_AUTO(gf_finding) ours = {0};
    GF_AUTO(gf_finding) theirs = {0};
    GF_AUTO(gf_text) their_case = {0};
    if (!gf_exists(to))
        return copy_finding(to, from, NULL, error);
    bool readable = gf_finding_read(&theirs, from, GF_UNHEEDED) == GF_READ &&
                    gf_finding_read(&ours, to, GF_UNHEEDED) == GF_READ;
    gf_read_file(&their_case, gf_join(from, GF_FINDING_CASE).s, GF_UNHEEDED);
    gf_name hash = gf_short_hash(gf_hash(gf_string(&their_case), their_case.size));
    bool same_case = gf_file_holds(to, GF_FINDING_CASE, &their_case);
    if (!readable &&
        gf_same_content(gf_join(to, GF_FINDING_JSON).s, gf_join(from, GF_FINDING_JSON).s))
        return true;
    if (!readable || (!same_case && (ours.state != GF_OPEN || theirs.state != GF_OPEN))) {
        gf_path apart = gf_pathf("%s-%s", to, hash.s);
        if (readable && gf_file_holds(apart.s, GF_FINDING_CASE, &their_case))
            return merge_finding(apart.s, from, error);
        return copy_finding(apart.s, from, gf_base_name(apart.s), error);
    }
    if (!same_case &&
        !copy_finding(gf_pathf("%s/" GF_FINDING_MERGED "/%s", to, hash.s).s, from, NULL, error))
        return false;
    return add_cases(to, &theirs, error) &&
           (theirs.state != GF_OPEN || gf_finding_mark(&ours, GF_OPEN, error));
}

/* Another machine of the same name keeps its own row; the same machine keeps its later counts. */
static bool merge_machine(const char *to, const char *from, gf_error *error) {
    GF_AUTO(gf_machine_state) theirs = {0};
    GF_AUTO(gf_machine_state) ours = {0};
    if (gf_machine_state_read(&theirs, from, error) != GF_READ)
        return !gf_exists(gf_join(from, GF_MACHINE_STATE).s);
    gf_path folder = gf_pathf("%s", to);
    gf_read_status status = gf_machine_state_read(&ours, to, GF_UNHEEDED);
    if (gf_exists(to) && strcmp(ours.id.s, theirs.id.s) != 0) {
        folder = gf_pathf("%s-%s", to, gf_short_hash(gf_hash_string(theirs.id.s)).s);
        gf_machine_state_free(&ours);
        status = gf_machine_state_read(&ours, folder.s, GF_UNHEEDED);
    }
    if (status == GF_READ && ours.cases >= theirs.cases)
        return true;
    gf_path history = gf_join(from, GF_MACHINE_HISTORY);
    /* The state goes last, since it is what says that the rest is there. */
    return gf_copy_tree(gf_join(folder.s, GF_MACHINE_SYNC_LOG).s,
                        gf_join(from, GF_MACHINE_SYNC_LOG).s, GF_COPY_MISSING, error) &&
           (!gf_exists(history.s) || gf_copy_file(gf_join(folder.s, GF_MACHINE_HISTORY).s,
                                                  history.s, GF_COPY_DURABLY, error)) &&
           gf_copy_file(gf_join(folder.s, GF_MACHINE_STATE).s, gf_join(from, GF_MACHINE_STATE).s,
                        GF_COPY_DURABLY, error);
}

bool gf_merge_campaign(const char *dir, const char *other, gf_error *error) {
    static const struct {
        const char *name;
        bool (*merge)(const char *to, const char *from, gf_error *error);
    } parts[] = {{GF_FINDINGS, merge_finding},
                 {GF_PENDING, merge_pending},
                 {GF_SEEDS, merge_cases},
                 {GF_MACHINES, merge_machine}};
    GF_AUTO(gf_summary) readable = {0};
    bool ok = gf_summarize(&readable, other, NULL, error);
    for (size_t part = 0; ok && part < GF_COUNT(parts); part++) {
        gf_list names = {0};
        gf_path from = gf_join(other, parts[part].name);
        gf_path to = gf_join(dir, parts[part].name);
        ok = gf_list_part(&names, other, parts[part].name, error);
        for (size_t i = 0; ok && i < names.count; i++)
            ok = parts[part].merge(gf_join(to.s, names.items[i]).s,
                                   gf_join(from.s, names.items[i]).s, error);
        gf_list_free(&names);
    }
    return ok;
}
