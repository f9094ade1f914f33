#include "store/finding_folder.h"

#include "store/code_copies.h"
#include "store/finding_json.h"

#include <errno.h>
#include <unistd.h>

static bool write_files(const char *folder, const gf_finding *finding, gf_finding_files files,
                        gf_error *error) {
    const struct {
        const char *name;
        const gf_text *text;
    } each[] = {{GF_FINDING_CASE, files.shrunk},
                {GF_FINDING_ORIGINAL, files.original},
                {GF_FINDING_ANSWER, files.answer},
                {GF_FINDING_OUTPUT, files.output},
                {GF_FINDING_LOG, files.log}};
    for (size_t i = 0; i < GF_COUNT(each); i++)
        if (each[i].text && !gf_write_file(gf_join(folder, each[i].name).s, each[i].text, error))
            return false;
    json_auto_t *json = gf_finding_to_json(finding, false);
    return gf_write_code_copies(folder, "subject", &finding->setup.subject, error) &&
           gf_write_code_copies(folder, "reference", &finding->setup.reference, error) &&
           gf_json_write(gf_join(folder, GF_FINDING_JSON).s, json, error);
}

bool gf_finding_write(const gf_finding *finding, gf_finding_files files, gf_error *error) {
    gf_path draft;
    if (!gf_begin_folder(&draft, finding->folder.s, error))
        return false;
    bool complete = write_files(draft.s, finding, files, error);
    return gf_commit_folder(draft.s, finding->folder.s, complete, error);
}

gf_read_status gf_finding_read(gf_finding *finding, const char *folder, gf_error *error) {
    gf_path path = gf_join(folder, GF_FINDING_JSON);
    json_auto_t *json = NULL;
    gf_read_status status = gf_json_read(&json, path.s, GF_FINDING_VERSION, error);
    if (status != GF_READ)
        return status;
    gf_finding_from_json(finding, json);
    finding->folder = gf_pathf("%s", folder);
    finding->fixed = gf_exists(gf_join(folder, GF_FINDING_FIXED).s);
    if (!*finding->id || finding->kind == GF_PASS || !*finding->setup.sim_name.s)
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

bool gf_setup_from_finding(gf_setup *setup, const gf_finding *finding, gf_error *error) {
    const char *folder = finding->folder.s;
    if (setup->sim && strcmp(setup->sim->name, finding->setup.sim_name.s) != 0)
        return gf_fail(error, "%s: is a finding of %s, not of %s", folder,
                       finding->setup.sim_name.s, setup->sim->name);
    if (!gf_setup_complete(setup, &finding->setup, error))
        return false;
    gf_fall_back_on_copies(&setup->subject, folder, "subject");
    gf_fall_back_on_copies(&setup->reference, folder, "reference");
    return true;
}

bool gf_finding_mark(gf_finding *finding, bool fixed, gf_error *error) {
    gf_path mark = gf_join(finding->folder.s, GF_FINDING_FIXED);
    finding->fixed = fixed;
    if (fixed)
        return gf_exists(mark.s) || gf_write_file(mark.s, &(gf_text){0}, error);
    return unlink(mark.s) == 0 || errno == ENOENT || gf_fail_errno(error, "remove", mark.s);
}
