/* The report: one page, made of page/report.html with its style, its script and the data set in. */
#include "store/summary.h"

#include "host/install.h"
#include "input/registry.h"
#include "store/finding.h"

#include <time.h>

enum { LONGEST_EXCERPT = 6000, MOST_PLOTTED = 16 };

static void attach_file(json_t *brief, const char *key, const char *folder, const char *name) {
    gf_text text = {0};
    gf_error missing;
    if (gf_read_start(&text, gf_join(folder, name).s, LONGEST_EXCERPT, &missing))
        json_object_set_new(brief, key, gf_json_text(gf_string(&text), text.size));
    gf_text_free(&text);
}

static void attach_details(json_t *briefs) {
    for (size_t i = 0; i < json_array_size(briefs); i++) {
        json_t *brief = json_array_get(briefs, i);
        gf_path folder = gf_parent(gf_json_get(brief, "case"));
        gf_error changed_meanwhile;
        bool too_new = false;
        json_t *finding = gf_finding_read(folder.s, &too_new, &changed_meanwhile);
        json_object_set(brief, "story", json_object_get(finding, "story"));
        attach_file(brief, "input", folder.s, "case.in");
        attach_file(brief, "log", folder.s, "log.txt");
        json_decref(finding);
    }
}

static void attach_histories(json_t *machines, const char *dir) {
    for (size_t i = 0; i < json_array_size(machines) && i < MOST_PLOTTED; i++) {
        json_t *machine = json_array_get(machines, i);
        gf_error no_plot;
        bool too_new = false;
        json_t *history = gf_json_read(
            gf_pathf("%s/machines/%s/history.json", dir, gf_json_get(machine, "name")).s, &too_new,
            &no_plot);
        json_object_set(machine, "points", json_object_get(history, "points"));
        json_decref(history);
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
static bool fill_template(gf_text *page, const json_t *summary, gf_error *error) {
    gf_text template = {0};
    gf_text part = {0};
    bool ok = gf_read_file(&template, gf_data_path("report.html").s, error);
    const char *at = gf_string(&template);
    for (const char *open, *close; ok && (open = strstr(at, "{{")) && (close = strstr(open, "}}"));
         at = close + 2) {
        gf_path name = gf_pathf("%.*s", (int)(close - open - 2), open + 2);
        gf_text_add(page, at, (size_t)(open - at));
        if (strcmp(name.s, "data") == 0)
            add_data(page, summary);
        else if ((ok = gf_read_file(&part, gf_data_path(name.s).s, error)))
            gf_text_add(page, part.data, part.size);
    }
    gf_text_puts(page, at);
    gf_text_free(&template);
    gf_text_free(&part);
    return ok;
}

bool gf_write_report(const char *dir, gf_error *error) {
    json_t *summary = gf_summarize(dir, NULL, error);
    if (!summary)
        return false;
    attach_details(json_object_get(summary, "findings"));
    attach_histories(json_object_get(summary, "machines"), dir);
    json_object_update_new(summary, json_pack("{ss ss sI}", "program", gf_program_name, "release",
                                              gf_version, "written", (json_int_t)time(NULL)));
    gf_text page = {0};
    bool ok = fill_template(&page, summary, error) &&
              gf_write_file(gf_join(dir, "report.html").s, &page, error);
    gf_text_free(&page);
    json_decref(summary);
    return ok;
}
