#include "store/finding_folder.h"

#include "store/code_copies.h"
#include "store/finding_json.h"
#include "store/migrations.h"

#include <errno.h>
#include <unistd.h>

static bool write_files(const char *folder, const gf_finding *finding, gf_finding_files files,
                        gf_error *error) {
    const struct {
        const char *name;
        const gf_text *text;
    } each[] = {{GF_FINDING_CASE, files.shrunk},   {GF_FINDING_ORIGINAL, files.original},
                {GF_FINDING_ANSWER, files.answer}, {GF_FINDING_OUTPUT, files.output},
                {GF_FINDING_LOG, files.log},       {finding->reproducer, files.reproducer}};
    for (size_t i = 0; i < GF_COUNT(each); i++)
        if (each[i].text && !gf_write_file(gf_join(folder, each[i].name).s, each[i].text, error))
            return false;
    json_auto_t *json = gf_finding_to_json(finding, false);
    return gf_json_write(gf_join(folder, GF_FINDING_JSON).s, json, error);
}

bool gf_finding_write(const gf_finding *finding, gf_finding_files files, const gf_config *built,
                      gf_error *error) {
    gf_path draft;
    if (!gf_begin_folder(&draft, finding->folder.s, error))
        return false;
    bool complete = write_files(draft.s, finding, files, error) &&
                    gf_write_code_copies(draft.s, "subject", &built->subject, error) &&
                    gf_write_code_copies(draft.s, "reference", &built->reference, error) &&
                    gf_write_code_copies(draft.s, "validator", &built->validator, error) &&
                    gf_write_code_copies(draft.s, "checker", &built->checker, error);
    return gf_commit_folder(draft.s, finding->folder.s, complete, error);
}

bool gf_finding_rewrite(const gf_finding *finding, gf_finding_files files, gf_error *error) {
    if (files.shrunk && !files.log)
        unlink(gf_join(finding->folder.s, GF_FINDING_LOG).s);
    return write_files(finding->folder.s, finding, files, error);
}

bool gf_file_holds(const char *folder, const char *name, const gf_text *text) {
    GF_AUTO(gf_text) stored = {0};
    return gf_read_file(&stored, gf_join(folder, name).s, GF_UNHEEDED) &&
           gf_text_equal(&stored, text);
}

bool gf_finding_add_case(gf_path *kept, const char *folder, const gf_text *text, gf_error *error) {
    gf_name more = gf_namef(GF_FINDING_MORE "%016llx.in",
                            (unsigned long long)gf_hash(gf_string(text), text->size));
    const char *names[] = {GF_FINDING_CASE, GF_FINDING_ORIGINAL, more.s};
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        *kept = gf_join(folder, names[i]);
        if (gf_file_holds(folder, names[i], text))
            return true;
    }
    return gf_write_file(kept->s, text, error);
}

bool gf_list_other_cases(gf_list *files, const char *folder, gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    bool ok = gf_list_folder(&names, folder, error);
    for (size_t i = 0; i < names.count; i++)
        if (gf_starts_with(names.items[i], GF_FINDING_MORE) ||
            strcmp(names.items[i], GF_FINDING_ORIGINAL) == 0)
            gf_list_add(files, gf_join(folder, names.items[i]).s);
    return ok;
}

static const char *const marks[] = {[GF_FIXED] = GF_FINDING_FIXED,
                                    [GF_OBSOLETE] = GF_FINDING_OBSOLETE,
                                    [GF_IGNORED] = GF_FINDING_IGNORED};

gf_read_status gf_finding_read(gf_finding *finding, const char *folder, gf_error *error) {
    gf_path path = gf_join(folder, GF_FINDING_JSON);
    json_auto_t *json = NULL;
    gf_read_status status = gf_json_read(&json, path.s, GF_FINDING_VERSION, error);
    if (status != GF_READ)
        return status;
    gf_finding_from_json(finding, json);
    gf_migrate_finding(finding);
    finding->folder = gf_pathf("%s", folder);
    for (gf_finding_state state = GF_FIXED; state <= GF_IGNORED; state++)
        if (gf_exists(gf_join(folder, marks[state]).s))
            finding->state = state;
    if (!*finding->id || finding->kind == GF_PASS || !*finding->config.sim_name.s)
        gf_set_error(error, "%s:1: lacks its id, kind or setup", path.s);
    else if (!gf_exists(gf_finding_case(finding).s))
        gf_set_errno(error, "read", gf_finding_case(finding).s);
    else
        return GF_READ;
    return GF_DAMAGED;
}

bool gf_is_finding(const char *folder) {
    return gf_exists(gf_join(folder, GF_FINDING_JSON).s);
}

gf_path gf_finding_case(const gf_finding *finding) {
    return gf_join(finding->folder.s, GF_FINDING_CASE);
}

gf_path gf_finding_reproducer(const gf_finding *finding) {
    return gf_join(finding->folder.s, gf_base_name(finding->reproducer));
}

bool gf_config_from_finding(gf_config *config, const gf_finding *finding, gf_error *error) {
    const char *folder = finding->folder.s;
    if (config->sim && strcmp(config->sim->name, finding->config.sim_name.s) != 0)
        return gf_fail(error, "%s: is a finding of %s, not of %s", folder,
                       finding->config.sim_name.s, config->sim->name);
    /* A description's revision may have moved on since. */
    if (config->names_reference && config->reference.kind == GF_REVISION &&
        finding->config.reference.kind == GF_REVISION)
        gf_code_free(&config->reference);
    return gf_config_complete(config, &finding->config, error) &&
           gf_fall_back_on_copies(&config->subject, folder, "subject", error) &&
           gf_fall_back_on_copies(&config->reference, folder, "reference", error) &&
           gf_fall_back_on_copies(&config->validator, folder, "validator", error) &&
           gf_fall_back_on_copies(&config->checker, folder, "checker", error);
}

bool gf_finding_mark(gf_finding *finding, gf_finding_state state, gf_error *error) {
    finding->state = state;
    for (gf_finding_state each = GF_FIXED; each <= GF_IGNORED; each++) {
        gf_path mark = gf_join(finding->folder.s, marks[each]);
        if (each == state && !gf_exists(mark.s) && !gf_write_file(mark.s, &(gf_text){0}, error))
            return false;
        if (each != state && gf_exists(mark.s) && unlink(mark.s) != 0 && errno != ENOENT)
            return gf_fail_errno(error, "remove", mark.s);
    }
    return true;
}

void gf_finding_remove(const char *folder) {
    gf_path hidden = gf_pathf("%s/.draft-%llx", gf_parent(folder).s, gf_unique_number());
    if (rename(folder, hidden.s) == 0)
        gf_remove_tree(hidden.s);
}
