#include "store/summary.h"

static void add_machine(gf_summary *summary, const char *name, const gf_machine_state *state,
                        const gf_list *targets) {
    gf_machine_row row = {.name = gf_namef("%s", name),
                          .running = gf_machine_is_running(state),
                          .updated = state->updated,
                          .seconds = state->seconds};
    for (size_t i = 0; i < state->targets.count; i++) {
        const gf_target_counts *target = &state->targets.items[i];
        if (targets && !gf_list_has(targets, target->name.s))
            continue;
        gf_add_target_counts(&summary->targets, target);
        row.cases += gf_target_cases(target);
        row.imported += target->imported;
    }
    summary->cases += row.cases;
    summary->overhead_cpu_seconds += state->overhead_cpu_seconds;
    *GF_APPEND(summary->machines, summary->machine_count) = row;
}

static bool note_unreadable(gf_summary *summary, gf_read_status status, const gf_error *why,
                            gf_error *error) {
    gf_list_add(&summary->damaged, why->message);
    return status != GF_TOO_NEW || gf_fail(error, "%s", why->message);
}

static bool add_machines(gf_summary *summary, const char *dir, const gf_list *targets,
                         gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    bool ok = gf_list_part(&names, dir, GF_MACHINES, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        gf_path folder = gf_machine_path(dir, names.items[i]);
        GF_AUTO(gf_machine_state) state = {0};
        gf_error why;
        if (!gf_exists(gf_join(folder.s, GF_MACHINE_STATE).s))
            continue;
        gf_read_status status = gf_machine_state_read(&state, folder.s, &why);
        if (status == GF_READ)
            add_machine(summary, names.items[i], &state, targets);
        else
            ok = note_unreadable(summary, status, &why, error);
    }
    return ok;
}

static bool is_wanted(const gf_finding *finding, const gf_summary_filter *filter) {
    for (size_t i = 0; filter && i < filter->config_count; i++)
        if (gf_relation_to(finding, &filter->configs[i]) != GF_UNRELATED)
            return !gf_list_has(filter->untested, finding->id);
    return !filter;
}

/* Its machine is still at it, or a finding already says as much. */
static bool is_told_otherwise(const gf_summary *summary, const gf_finding *pending) {
    for (size_t i = 0; i < summary->machine_count; i++)
        if (summary->machines[i].running && !strcmp(summary->machines[i].name.s, pending->machine))
            return true;
    for (size_t i = 0; i < summary->open.count; i++) {
        const gf_finding *open = &summary->open.items[i];
        if (strcmp(open->target, pending->target) == 0 &&
            (pending->differing.count == 0 || strcmp(open->subject, pending->subject) == 0))
            return true;
    }
    return false;
}

static bool add_findings(gf_summary *summary, const char *dir, const char *part,
                         const gf_summary_filter *filter, gf_error *error) {
    gf_findings *lists[] = {[GF_OPEN] = &summary->open,
                            [GF_FIXED] = &summary->fixed,
                            [GF_OBSOLETE] = &summary->obsolete,
                            [GF_IGNORED] = &summary->ignored};
    GF_AUTO(gf_list) ids = {0};
    bool ok = gf_list_part(&ids, dir, part, error);
    for (size_t i = 0; ok && i < ids.count; i++) {
        GF_AUTO(gf_finding) finding = {0};
        gf_error why;
        gf_path folder = gf_join(gf_join(dir, part).s, ids.items[i]);
        gf_read_status status = gf_finding_read(&finding, folder.s, &why);
        if (status != GF_READ)
            ok = !gf_exists(folder.s) || note_unreadable(summary, status, &why, error);
        else if (is_wanted(&finding, filter) &&
                 !(strcmp(part, GF_PENDING) == 0 && is_told_otherwise(summary, &finding)))
            gf_findings_take(lists[finding.state], &finding);
    }
    return ok;
}

static int by_target_engine_and_build(const void *a, const void *b) {
    const gf_worker_row *first = a;
    const gf_worker_row *second = b;
    int order = strcmp(first->target->name.s, second->target->name.s);
    order = order ? order : strcmp(first->counts->engine.s, second->counts->engine.s);
    return order ? order : strcmp(first->counts->build.s, second->counts->build.s);
}

static void list_workers(gf_summary *summary) {
    for (size_t i = 0; i < summary->targets.count; i++) {
        const gf_target_counts *target = &summary->targets.items[i];
        for (size_t k = 0; k < target->worker_count; k++)
            *GF_APPEND(summary->workers, summary->worker_count) =
                (gf_worker_row){target, &target->workers[k]};
    }
    if (summary->worker_count > 1)
        qsort(summary->workers, summary->worker_count, sizeof *summary->workers,
              by_target_engine_and_build);
}

bool gf_has_campaign(const char *dir) {
    return gf_is_folder(gf_join(dir, GF_MACHINES).s) || gf_is_folder(gf_join(dir, GF_FINDINGS).s) ||
           gf_is_folder(gf_join(dir, GF_PENDING).s);
}

bool gf_summarize(gf_summary *summary, const char *dir, const gf_summary_filter *filter,
                  gf_error *error) {
    if (!gf_has_campaign(dir))
        return gf_fail(error, "%s: no campaign is here; start one with `fuzz`, or give --dir", dir);
    GF_AUTO(gf_list) targets = {0};
    for (size_t i = 0; filter && i < filter->config_count; i++)
        gf_list_add(&targets, gf_config_target(&filter->configs[i]).s);
    if (!add_machines(summary, dir, filter ? &targets : NULL, error) ||
        !add_findings(summary, dir, GF_FINDINGS, filter, error) ||
        !add_findings(summary, dir, GF_PENDING, filter, error))
        return false;
    list_workers(summary);
    return true;
}

void gf_summary_free(gf_summary *summary) {
    free(summary->machines);
    free(summary->workers);
    gf_targets_free(&summary->targets);
    gf_findings_free(&summary->open);
    gf_findings_free(&summary->fixed);
    gf_findings_free(&summary->obsolete);
    gf_findings_free(&summary->ignored);
    gf_list_free(&summary->damaged);
    *summary = (gf_summary){0};
}
