#include "triage/record.h"

#include "compare/drawing.h"
#include "compare/views_text.h"
#include "executors/models/data_files.h"
#include "explain/explanation.h"
#include "input/codec.h"
#include "support/version.h"

#include <time.h>

static void store_trace(gf_stored_trace *stored, const gf_trace *trace) {
    gf_window window = gf_window_of(&trace->frames[trace->first_wrong], GF_WINDOW_COLUMNS);
    stored->top = window.top;
    stored->left = gf_first_cell_in(&trace->frames[trace->first_wrong], window);
    stored->hides_rounding = trace->hides_rounding;
    for (gf_span line, rest = gf_span_of(&trace->drawing); gf_next_line(&line, &rest);)
        gf_list_addf(&stored->drawing, "%.*s", (int)line.size, line.data);
    for (const gf_frame *frame = trace->frames; frame < trace->frames + trace->count; frame++) {
        struct gf_stored_frame *copy = GF_APPEND(stored->frames, stored->count);
        copy->label = frame->label;
        copy->wrong = frame->wrong;
        copy->has_actual = frame->has_actual;
        copy->item = frame->item;
        bool is_alike = strcmp(frame->item.s, trace->frames[trace->first_wrong].item.s) == 0;
        gf_window part =
            is_alike ? gf_window_for(frame, window) : gf_window_of(frame, GF_WINDOW_COLUMNS);
        copy->by_cell = part.by_cell;
        copy->heat =
            (struct gf_heat){frame->is_numeric, (int)part.top, (int)part.left, frame->layer_rows};
        for (int i = 0; i < frame->mark_count; i++)
            copy->marks[copy->mark_count++] = gf_mark_in(frame, part, frame->marks[i]);
        part.columns = frame->is_of_values ? SIZE_MAX : part.columns;
        part.left = frame->is_of_values ? 0 : part.left;
        gf_window_lines(&copy->expected, &frame->expected, part);
        gf_window_lines(&copy->actual, &frame->actual, part);
    }
}

static char *cpu_name(void) {
    GF_AUTO(gf_text) info = {0};
    gf_read_start(&info, "/proc/cpuinfo", 4096, GF_UNHEEDED);
    const char *model = strstr(gf_string(&info), "model name\t: ");
    model = model ? strchr(model, ':') + 2 : "unknown";
    return gf_strdupf("%.*s", (int)strcspn(model, "\n"), model);
}

static void describe(gf_finding *finding, const char *folder, const gf_evidence *d) {
    const gf_config *config = d->config;
    const gf_verdict *verdict = d->verdict;
    gf_culprit culprit = gf_culprit_of(verdict);
    gf_text url = {0};
    if (config->sim->to_url)
        config->sim->to_url(&url, &verdict->failing_case);
    *finding = (gf_finding){
        .folder = gf_pathf("%s", folder),
        .id = gf_strdup(gf_base_name(folder)),
        .sim = gf_strdup(config->sim->name),
        .target = gf_strdup(gf_config_target(config).s),
        .kind = culprit.kind,
        .summary = gf_strdup(verdict->failure.summary),
        .step = culprit.step,
        .signature =
            gf_signature_of(&verdict->failure, verdict->subject, &verdict->failing_case, d->domain)
                .data,
        .subject = gf_strdup(culprit.subject.s),
        .role = gf_strdup(culprit.role),
        .unconfirmed_site = d->unconfirmed ? gf_strdup(verdict->failure.site) : NULL,
        .build = gf_strdup(culprit.build.s),
        .fully_shrunk = d->fully_shrunk,
        .engine = gf_strdup(d->origin->engine.s),
        .seed = d->origin->seed,
        .machine = gf_strdup(d->origin->machine.s),
        .found_at = time(NULL),
        .cpu = cpu_name(),
        .release = gf_strdup(gf_version),
        .code_hash = gf_config_code_hash(config),
        .blamed_hash = gf_hash_of_side(config, verdict->subject->id == GF_REFERENCE_ID),
        .url = url.data};
}

/* With an explanation, the folder is there already. */
static bool store(const char *folder, const gf_evidence *d, const gf_explanation *explanation,
                  gf_error *error) {
    const gf_verdict *verdict = d->verdict;
    const gf_result *failed = gf_failed_run(verdict);
    GF_AUTO(gf_text) answer = gf_answer_text(d->domain, &verdict->expected);
    GF_AUTO(gf_text) output = gf_answer_text(d->domain, failed);
    GF_AUTO(gf_finding) finding = {0};
    GF_AUTO(gf_text) shrunk = {0};
    GF_AUTO(gf_text) original = {0};
    describe(&finding, folder, d);
    if (explanation) {
        gf_hints_copy(&finding.hints, &explanation->hints);
        gf_list_add_all(&finding.differing, &explanation->differing);
        finding.agreement =
            explanation->agreement.size > 0 ? gf_strdup(explanation->agreement.data) : NULL;
        store_trace(&finding.trace, &explanation->trace);
        finding.reproducer =
            explanation->reproducer.name ? gf_strdup(explanation->reproducer.name) : NULL;
    } else if (verdict->subject->id >= 0) {
        gf_list_add(&finding.differing, verdict->subject->name);
    }
    gf_encode(&shrunk, d->domain, &verdict->failing_case);
    gf_encode(&original, d->domain, d->original);
    if (explanation && !gf_is_of_time(finding.kind) && !gf_stop_signal)
        finding.data_files = gf_list_data_files(d->config, &shrunk);
    bool has_answer = failed != &verdict->expected && gf_has_reference(d->config) &&
                      (verdict->expected.outcome.answer.data || answer.size > 0);
    gf_finding_files files = {.shrunk = &shrunk,
                              .original = &original,
                              .answer = has_answer ? &answer : NULL,
                              .output = &output,
                              .log = failed->log.size > 0 ? &failed->log : NULL,
                              .reproducer =
                                  finding.reproducer ? &explanation->reproducer.source : NULL};
    if (!gf_config_complete(&finding.config, d->config, error))
        return false;
    return explanation ? gf_finding_rewrite(&finding, files, error)
                       : gf_finding_write(&finding, files, d->config, error);
}

bool gf_record_finding(const char *folder, const gf_evidence *d, gf_error *error) {
    return store(folder, d, NULL, error);
}

bool gf_complete_finding(const char *folder, const gf_evidence *d,
                         const gf_explanation *explanation, gf_error *error) {
    return store(folder, d, explanation, error);
}
