#include "report/page.h"

#include "report/json_output.h"
#include "report/run.h"
#include "report/score_json.h"
#include "store/finding_json.h"
#include "store/line_counts_file.h"
#include "support/version.h"
#include "system/install.h"

#include <time.h>

enum { LONGEST_EXCERPT = 6000, MOST_PLOTTED = 16 };

static void attach_file(json_t *brief, const char *key, const char *folder, const char *name) {
    gf_text text = {0};
    if (gf_read_start(&text, gf_join(folder, name).s, LONGEST_EXCERPT, GF_UNHEEDED) &&
        text.size == LONGEST_EXCERPT)
        gf_text_printf(&text, "\n... the rest is in the finding's %s", name);
    if (text.size > 0)
        json_object_set_new(brief, key, gf_json_text(gf_string(&text), text.size));
    gf_text_free(&text);
}

static void attach_details(json_t *briefs, const gf_findings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        const gf_finding *finding = &findings->items[i];
        json_t *brief = json_array_get(briefs, i);
        if (finding->trace.count > 0)
            json_object_set_new(brief, "trace", gf_stored_trace_to_json(&finding->trace));
        if (gf_is_given(&finding->config.reference))
            json_object_set_new(brief, "reference",
                                gf_json_string(gf_code_name(&finding->config.reference)));
        attach_file(brief, "input", finding->folder.s, GF_FINDING_CASE);
        if (finding->reproducer)
            attach_file(brief, "program", finding->folder.s, gf_base_name(finding->reproducer));
        attach_file(brief, "log", finding->folder.s, GF_FINDING_LOG);
    }
}

static void attach_histories(json_t *machines, const gf_summary *summary, const char *dir) {
    for (size_t i = 0; i < summary->machine_count && i < MOST_PLOTTED; i++) {
        GF_AUTO(gf_history) history = {0};
        gf_path folder = gf_machine_path(dir, summary->machines[i].name.s);
        gf_history_read(&history, gf_join(folder.s, GF_MACHINE_HISTORY).s, GF_UNHEEDED);
        json_object_set_new(json_array_get(machines, i), "points", gf_points_to_json(&history));
    }
}

/* As lists, since a script takes an object's keys that are numbers before its others. */
static void attach_situations(json_t *targets, const gf_summary *summary) {
    for (size_t i = 0; i < summary->targets.count; i++) {
        const gf_target_counts *target = &summary->targets.items[i];
        json_t *groups = json_object();
        for (size_t k = 0; k < target->situations.count; k++) {
            const struct gf_situation_count *each = &target->situations.items[k];
            json_array_append_new(gf_json_array_at(groups, each->group),
                                  json_pack("[sI]", each->label, (json_int_t)each->cases));
        }
        json_object_set_new(json_object_get(targets, target->name.s), "situations", groups);
    }
}

/* With no '<' in it, nothing that a subject printed can close the script element. */
static void add_data(gf_text *page, const json_t *summary) {
    gf_text json = {0};
    gf_json_dump(&json, summary, false);
    for (size_t i = 0; i < json.size; i++) {
        if (json.data[i] == '<')
            gf_text_puts(page, "\\u003c");
        else
            gf_text_add(page, &json.data[i], 1);
    }
    gf_text_free(&json);
}

/* The template has {{data}}, and {{FILE}} for each file to set in. */
static bool fill_template(gf_text *page, const json_t *data, gf_error *error) {
    GF_AUTO(gf_text) template = {0};
    GF_AUTO(gf_text) part = {0};
    if (!gf_read_file(&template, gf_data_path("report.html").s, error))
        return false;
    const char *at = gf_string(&template);
    for (const char *open, *close; (open = strstr(at, "{{")) && (close = strstr(open, "}}"));
         at = close + 2) {
        gf_name name = gf_namef("%.*s", (int)(close - open - 2), open + 2);
        gf_text_add(page, at, (size_t)(open - at));
        if (strcmp(name.s, "data") == 0)
            add_data(page, data);
        else if (gf_read_file(&part, gf_data_path(name.s).s, error))
            gf_text_add(page, part.data, part.size);
        else
            return false;
    }
    gf_text_puts(page, at);
    return true;
}

bool gf_write_page(const char *dir, gf_error *error) {
    GF_AUTO(gf_summary) summary = {0};
    json_auto_t *score = gf_stored_score(dir);
    if ((!score || gf_has_campaign(dir)) && !gf_summarize(&summary, dir, NULL, error))
        return false;
    json_auto_t *data = gf_summary_to_json(&summary);
    attach_details(json_object_get(data, "findings"), &summary.open);
    attach_histories(json_object_get(data, "machines"), &summary, dir);
    attach_situations(json_object_get(data, "targets"), &summary);
    json_object_set_new(data, "lines", gf_stored_line_counts(dir));
    json_object_set(data, "score", score);
    json_object_update_new(data, json_pack("{ss ss sI}", "program", gf_program_name, "release",
                                           gf_version, "written", (json_int_t)time(NULL)));
    GF_AUTO(gf_text) page = {0};
    return fill_template(&page, data, error) &&
           gf_write_file(gf_join(dir, GF_REPORT).s, &page, error);
}

/* A `check` that passes makes no folder, but tells one that is there. */
bool gf_report_page(const gf_run *run, gf_error *error) {
    if (run->score)
        return gf_store_score(run->score, run->dir, error) && gf_write_page(run->dir, error);
    if (!run->campaign && !(run->check && gf_is_folder(run->dir)))
        return true;
    GF_AUTO(gf_line_counts) counts = gf_all_line_counts(gf_tested_in(run));
    return (counts.count == 0 || gf_store_line_counts(&counts, run->dir, error)) &&
           (!run->campaign || gf_write_page(run->dir, error));
}
