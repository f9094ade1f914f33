#include "testing/recheck.h"

static bool revisit(gf_campaign_result *result, gf_list *open, gf_subject_set *set,
                    const gf_campaign_plan *plan, const char *id, gf_error *error) {
    gf_path folder = gf_finding_path(plan->dir, id);
    gf_error why;
    bool too_new = false;
    json_t *finding = gf_finding_read(folder.s, &too_new, &why);
    bool damaged = !finding && !too_new;
    bool ours = strcmp(gf_json_get(finding, "target"), gf_setup_target(set->setup).s) == 0;
    bool was_fixed = gf_finding_is_fixed(folder.s);
    bool ok = finding && (!ours || gf_recheck(set, folder.s, &damaged, &why));
    json_decref(finding);
    if (!ok)
        return damaged ? gf_set_aside(plan->dir, folder.s, why.message, error)
                       : gf_fail(error, "%s", why.message);
    if (ours && !gf_finding_is_fixed(folder.s)) {
        gf_list_add(open, id);
        plan->announce(gf_pathf("%s %s", id, was_fixed ? "is back" : "is still there").s);
    } else if (ours && !was_fixed) {
        gf_list_add(&result->newly_fixed, id);
        plan->announce(gf_pathf("%s is fixed", id).s);
    }
    return true;
}

bool gf_resume_findings(gf_campaign_result *result, gf_list *open, const gf_campaign_plan *plan,
                        gf_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < plan->setup_count; i++) {
        gf_list ids = {0};
        gf_subject_set *set = gf_subject_set_open(&plan->setups[i], error);
        ok = set && gf_list_folder(&ids, gf_join(plan->dir, "findings").s, error);
        for (size_t k = 0; ok && k < ids.count && !*plan->stop; k++)
            ok = revisit(result, open, set, plan, ids.items[k], error);
        if (ok)
            gf_list_add_missing(&result->not_run, &set->not_run);
        gf_subject_set_close(set);
        gf_list_free(&ids);
    }
    return ok;
}
