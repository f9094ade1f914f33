#include "report/json_output.h"

#include "report/run.h"
#include "report/score_json.h"
#include "report/terminal.h"
#include "store/counts_json.h"
#include "store/finding_folder.h"
#include "store/finding_json.h"

enum { OUTPUT_VERSION = 1 };

static json_t *file_to_json(const gf_brief *brief) {
    const gf_culprit *culprit = &brief->culprit;
    return json_pack("{ss ss ss ss so ss ss so*}", "id", gf_string(&brief->id), "sim", brief->sim,
                     "kind", gf_kind_name(brief->kind), "summary", gf_string(&brief->summary),
                     "subject", gf_json_string(culprit->subject.s), "build", culprit->build.s,
                     "role", culprit->role, "step",
                     culprit->step.is_known ? json_integer(culprit->step.number) : NULL);
}

static json_t *briefs_to_json(const gf_briefs *briefs) {
    json_t *list = json_array();
    for (size_t i = 0; i < briefs->count; i++) {
        const gf_brief *brief = &briefs->items[i];
        json_t *json =
            brief->finding ? gf_finding_to_json(brief->finding, true) : file_to_json(brief);
        json_object_set_new(json, "case", json_string(gf_string(&brief->file)));
        json_object_set_new(json, "repro", json_string(gf_string(&brief->repro)));
        if (brief->finding && brief->finding->reproducer)
            json_object_set_new(json, "reproducer",
                                gf_json_string(gf_finding_reproducer(brief->finding).s));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *findings_to_json(const gf_findings *findings) {
    GF_AUTO(gf_briefs) briefs = gf_briefs_of(findings);
    return briefs_to_json(&briefs);
}

static json_t *messages_to_json(const gf_list *messages) {
    json_t *list = json_array();
    for (size_t i = 0; i < messages->count; i++)
        json_array_append_new(list, gf_json_string(messages->items[i]));
    return list;
}

static json_t *workers_to_json(const gf_summary *summary) {
    json_t *list = json_array();
    for (size_t i = 0; i < summary->worker_count; i++) {
        const gf_worker_row *row = &summary->workers[i];
        json_t *json =
            json_pack("{ss ss}", "sim", row->target->sim.s, "target", row->target->name.s);
        json_object_update_new(json, gf_worker_to_json(row->counts));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *machines_to_json(const gf_summary *summary) {
    json_t *list = json_array();
    for (size_t i = 0; i < summary->machine_count; i++) {
        const gf_machine_row *row = &summary->machines[i];
        json_array_append_new(list,
                              json_pack("{so sb sI sI sf sI}", "name", gf_json_string(row->name.s),
                                        "running", row->running, "cases", (json_int_t)row->cases,
                                        "imported", (json_int_t)row->imported, "seconds",
                                        row->seconds, "updated", (json_int_t)row->updated));
    }
    return list;
}

static json_t *targets_to_json(const gf_targets *targets) {
    json_t *json = json_object();
    for (size_t i = 0; i < targets->count; i++) {
        const gf_target_counts *target = &targets->items[i];
        json_object_set_new(json, target->name.s,
                            json_pack("{ss so sI so}", "sim", target->sim.s, "subject",
                                      gf_json_string(target->subject.s), "corpus",
                                      (json_int_t)target->corpus, "situations",
                                      gf_situations_to_json(&target->situations)));
    }
    return json;
}

json_t *gf_summary_to_json(const gf_summary *summary) {
    return json_pack(
        "{si sI so so so so so so sf so so}", "version", OUTPUT_VERSION, "cases",
        (json_int_t)summary->cases, "workers", workers_to_json(summary), "findings",
        findings_to_json(&summary->open), "fixed", findings_to_json(&summary->fixed), "machines",
        machines_to_json(summary), "targets", targets_to_json(&summary->targets), "damaged",
        messages_to_json(&summary->damaged), "overhead_cpu_seconds", summary->overhead_cpu_seconds,
        "obsolete", findings_to_json(&summary->obsolete), "ignored",
        findings_to_json(&summary->ignored));
}

static json_t *extent_to_json(gf_extent extent) {
    return json_pack("{sI sI sI so*}", "rows", (json_int_t)extent.rows, "columns",
                     (json_int_t)extent.columns, "cells", (json_int_t)extent.cells, "steps",
                     extent.steps > 0 ? json_integer(extent.steps) : NULL);
}

static json_t *coverage_to_json(const gf_tested_list *list) {
    GF_AUTO(gf_line_counts) counts = gf_all_line_counts(list);
    json_t *files = json_array();
    for (const gf_counted_file *file = counts.files; file && file < counts.files + counts.count;
         file++) {
        json_t *missed = json_array();
        for (size_t i = 0; i < file->line_count; i++)
            if (file->lines[i].count == 0)
                json_array_append_new(missed, json_integer(file->lines[i].line));
        json_array_append_new(files, json_pack("{so sI so}", "file",
                                               gf_json_string(gf_relative(file->path).s), "lines",
                                               (json_int_t)file->line_count, "missed", missed));
    }
    return files;
}

static json_t *answers_to_json(const gf_answer_spread *spread) {
    const gf_counted_answer *commonest = gf_commonest_answer(spread);
    return json_pack("{si sb so sf}", "different", gf_different_answers(spread), "more",
                     spread->has_more, "commonest", gf_json_string(commonest->text), "share",
                     (double)commonest->count / (double)spread->cases);
}

static void add_exhaustion(json_t *tested, const gf_exhaustion *done) {
    json_object_set_new(tested, "exhaustive", json_boolean(done->is_complete));
    if (!done->is_complete && done->cases > 0)
        json_object_set_new(tested, "small_cases",
                            json_pack("{sI sI sb}", "size", (json_int_t)done->size, "cases",
                                      (json_int_t)done->cases, "few_values", done->has_few_values));
}

static void add_tested(json_t *json, const gf_tested_list *list) {
    GF_AUTO(gf_list) not_run = gf_not_run(list);
    json_object_set_new(json, "not_run", gf_json_list(&not_run));
    json_object_set_new(json, "coverage", coverage_to_json(list));
    for (size_t i = 0; i < list->count; i++) {
        const gf_tested *tested = &list->items[i];
        const int64_t *excused = tested->remarks.excused;
        json_array_append_new(
            gf_json_array_at(json, "tested"),
            json_pack(
                "{ss so so so so so so s{sI sI sI so*}}", "sim", tested->sim.s, "subjects",
                messages_to_json(&tested->subjects), "builds", messages_to_json(&tested->builds),
                "made_by", messages_to_json(&tested->made_by), "largest",
                extent_to_json(tested->largest), "limits", extent_to_json(tested->limits), "notes",
                messages_to_json(&tested->remarks.notes), "excused", "timeouts",
                (json_int_t)excused[GF_EXCUSED_TIMEOUT], "kills",
                (json_int_t)excused[GF_EXCUSED_KILL], "warm_only",
                (json_int_t)excused[GF_EXCUSED_WARM_ONLY], "ignored",
                excused[GF_EXCUSED_IGNORED] ? json_integer(excused[GF_EXCUSED_IGNORED]) : NULL));
        json_t *added = json_array_get(json_object_get(json, "tested"), i);
        json_object_set_new(added, "rejected", json_integer(tested->rejected));
        add_exhaustion(added, &tested->exhaustion);
        for (int k = 0; k < tested->properties.count; k++)
            json_array_append_new(
                gf_json_array_at(added, "properties"),
                json_pack("{so sI}", "name", gf_json_string(tested->properties.items[k].name),
                          "tries", (json_int_t)gf_tries_of(&tested->properties.items[k])));
        if (tested->answers.cases > 0)
            json_object_set_new(added, "answers", answers_to_json(&tested->answers));
        if (tested->slowest.seconds > 0)
            json_object_set_new(added, "slowest",
                                json_pack("{so sf}", "case", gf_json_string(tested->slowest.name.s),
                                          "seconds", tested->slowest.seconds));
    }
}

static void add_campaign(json_t *json, const gf_campaign_result *campaign) {
    json_object_set_new(json, "cases_this_run", json_integer(campaign->cases));
    add_tested(json, &campaign->tested);
}

static void add_check(json_t *json, const gf_run *run) {
    static const char *const ends[] = {[GF_RAN_ALL] = "cases",
                                       [GF_RAN_OUT_OF_TIME] = "time",
                                       [GF_INTERRUPTED] = "signal",
                                       [GF_MET_A_FAILURE] = "failure"};
    json_object_set_new(json, "seed", json_sprintf("%llu", (unsigned long long)run->seed));
    add_tested(json, &run->check->tested);
    for (size_t i = 0; i < run->check->count; i++) {
        const gf_check_result *result = &run->check->items[i];
        json_object_update_new(
            json_array_get(json_object_get(json, "tested"), i),
            json_pack("{ss sf}", "stopped_by", ends[result->end], "seconds", result->seconds));
        json_object_set_new(gf_json_object_at(json, "situations"),
                            run->check->tested.items[i].sim.s,
                            gf_situations_to_json(&result->situations));
    }
}

static void add_score(json_t *json, const gf_run *run) {
    json_object_set_new(json, "seed", json_sprintf("%llu", (unsigned long long)run->seed));
    json_object_update_new(json, gf_score_to_json(run->score));
}

static void add_replay(json_t *json, const gf_replay *replay) {
    GF_AUTO(gf_list) errors = {0};
    for (size_t i = 0; i < replay->files.count; i++)
        if (replay->cases[i].state == GF_CASE_BAD)
            gf_list_add(&errors, gf_string(&replay->cases[i].summary));
    json_object_set_new(json, "skipped", json_integer((json_int_t)replay->counts[GF_CASE_SKIPPED]));
    json_object_set_new(json, "errors", messages_to_json(&errors));
    add_tested(json, &replay->tested);
}

static void add_reproduction(json_t *json, const gf_reproduction *r) {
    json_t *finding = r->stays_open ? NULL : json_array_get(json_object_get(json, "findings"), 0);
    json_object_set_new(finding, "differing", messages_to_json(&r->explanation.differing));
    if (finding)
        gf_add_hints_to_json(finding, &r->explanation.hints);
    if (finding && r->verdict.failure.has_step)
        json_object_set_new(finding, "step", json_integer(r->verdict.failure.step));
    add_tested(json, &r->tested);
}

/* What gf_print_inert would break up can only stand in a string, where JSON has its own escape. */
static void print_json(const json_t *json) {
    GF_AUTO(gf_text) text = {0};
    GF_AUTO(gf_text) escaped = {0};
    gf_json_dump(&text, json, true);
    for (const char *at = gf_string(&text); *at; at++) {
        if (gf_starts_with(at, "##["))
            gf_text_puts(&escaped, "\\u0023");
        else
            gf_text_add(&escaped, at, 1);
    }
    gf_text_puts(&escaped, "\n");
    gf_print_text(&escaped);
}

bool gf_report_json(const gf_run *run, gf_error *error) {
    (void)error;
    if (!run->json)
        return true;
    json_auto_t *json = run->summary ? gf_summary_to_json(run->summary)
                                     : json_pack("{si sI so}", "version", OUTPUT_VERSION, "cases",
                                                 (json_int_t)run->totals.cases, "findings",
                                                 briefs_to_json(&run->findings));
    if (run->campaign)
        add_campaign(json, run->campaign);
    if (run->check)
        add_check(json, run);
    if (run->score)
        add_score(json, run);
    if (run->replay)
        add_replay(json, run->replay);
    if (run->reproduction)
        add_reproduction(json, run->reproduction);
    print_json(json);
    return true;
}
