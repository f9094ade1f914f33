#include "report/explanation.h"

#include "compare/trace.h"
#include "input/codec.h"
#include "support/escape.h"

enum { MOST_LOG_LINES = 16 };

void gf_text_names(gf_text *out, const gf_list *names) {
    for (size_t i = 0; i < names->count; i++) {
        gf_text_puts(out, i == 0 ? "" : i + 1 < names->count ? ", " : " and ");
        gf_escape_plain(out, names->items[i], strlen(names->items[i]));
    }
}

static void add_indented(gf_text *out, const gf_text *text, size_t most_lines,
                         size_t most_columns) {
    size_t count = 0;
    for (gf_span line, rest = gf_span_of(text); gf_next_line(&line, &rest); count++) {
        if (count >= most_lines)
            continue;
        gf_text_puts(out, line.size ? "  " : "");
        gf_escape_plain(out, line.data, line.size < most_columns ? line.size : most_columns);
        gf_text_puts(out, line.size > most_columns ? "...\n" : "\n");
    }
    if (count > most_lines)
        gf_text_printf(out, "  ... and %zu more lines\n", count - most_lines);
}

static void add_case(gf_text *out, const gf_domain *domain, const gf_case *c) {
    gf_text text = {0};
    gf_encode(&text, domain, c);
    gf_text_puts(out, "\nThe case:\n");
    add_indented(out, &text, GF_WINDOW_ROWS, GF_WINDOW_COLUMNS);
    if (domain->sim->to_url) {
        gf_text_puts(out, "  ");
        domain->sim->to_url(out, c);
        gf_text_puts(out, "\n");
    }
    gf_text_free(&text);
}

static void add_divergence(gf_text *out, const gf_subject_set *set, const gf_verdict *verdict,
                           bool colour) {
    gf_trace trace = {0};
    gf_text name = {0};
    gf_make_trace(&trace, &set->test, verdict);
    gf_escape_plain(&name, verdict->subject->name, strlen(verdict->subject->name));
    const gf_frame *frame = &trace.frames[trace.first_wrong];
    if (trace.first_wrong) {
        gf_text_printf(out, "\nFirst wrong at: %s\n", frame->label);
        gf_draw_frame(out, frame, gf_string(&name), colour);
    }
    gf_text_free(&name);
    gf_trace_free(&trace);
}

static void add_subjects(gf_text *out, const gf_subject_set *set, const gf_verdict *verdict) {
    if (set->ran.count < 2 || !gf_list_has(&set->ran, verdict->subject->name))
        return;
    gf_list differing = {0};
    gf_list agreeing = {0};
    gf_list_differing(&differing, set, verdict);
    for (size_t i = 0; i < set->ran.count; i++)
        if (!gf_list_has(&differing, set->ran.items[i]))
            gf_list_add(&agreeing, set->ran.items[i]);
    const struct {
        const char *heading;
        const gf_list *names;
    } groups[] = {{"\nFails in: ", &differing},
                  {". Right in: ", &agreeing},
                  {". Not run here: ", &set->not_run}};
    for (size_t i = 0; i < GF_COUNT(groups); i++) {
        gf_text_puts(out, groups[i].names->count ? groups[i].heading : "");
        gf_text_names(out, groups[i].names);
    }
    gf_text_puts(out, ".\n");
    gf_list_free(&differing);
    gf_list_free(&agreeing);
}

static void add_words(gf_text *out, const gf_list *words) {
    for (size_t i = 0; i < words->count; i++) {
        gf_text_puts(out, " ");
        gf_escape_shell(out, words->items[i][0] == '/' && i > 0 ? gf_relative(words->items[i]).s
                                                                : words->items[i]);
    }
}

static void add_debugger(gf_text *out, const gf_subject_set *set, const gf_verdict *verdict,
                         const char *case_file) {
    const gf_setup *setup = set->setup;
    const gf_code *code = verdict->subject == &set->reference ? &setup->reference : &setup->subject;
    gf_list words = {0};
    if (*verdict->subject->build) {
        gf_list_add_words(&words, "gdb --args");
        gf_list_add(&words, gf_probe_path(verdict->subject->build).s);
        gf_list_add(&words, setup->sim->name);
        gf_list_add(&words, verdict->subject->name);
        gf_list_add(&words, case_file);
    } else if (code->plain.count == 1) {
        gf_text run = {0};
        gf_text_puts(&run, "run < ");
        gf_escape_shell(&run, case_file);
        gf_list_add_words(&words, "gdb -ex");
        gf_list_add(&words, run.data);
        gf_list_add(&words, code->plain.items[0]);
        gf_text_free(&run);
    }
    gf_text_puts(out, words.count ? "\nDebug it:" : code->plain.count ? "\nRun it:" : "");
    add_words(out, words.count ? &words : &code->plain);
    if (words.count == 0 && code->plain.count > 0) {
        gf_text_puts(out, " < ");
        gf_escape_shell(out, case_file);
    }
    gf_text_puts(out, words.count || code->plain.count ? "\n" : "");
    gf_list_free(&words);
}

void gf_explain(gf_text *out, const gf_subject_set *set, const gf_verdict *verdict,
                const char *case_file, bool colour) {
    const gf_subject *subject = verdict->subject;
    bool reference_died = verdict->expected.ending.kind != GF_PASS;
    const gf_text *log = reference_died ? &verdict->expected.log : &verdict->actual.log;
    gf_path headline = gf_pathf("%s in %s%s%s%s: %s", gf_kind_name(verdict->failure.kind),
                                subject == &set->reference ? "the reference" : subject->name,
                                *subject->build ? " (" : "", subject->build,
                                *subject->build ? " build)" : "", verdict->failure.summary);
    gf_text_puts(out, colour ? "\033[1;31m" : "");
    gf_escape_plain(out, headline.s, strlen(headline.s));
    gf_text_puts(out, colour ? "\033[m\n" : "\n");
    add_case(out, &set->domain, &verdict->failing_case);
    add_divergence(out, set, verdict, colour);
    if (log->size > 0) {
        gf_text_puts(out, "\nIts standard error:\n");
        add_indented(out, log, MOST_LOG_LINES, 200);
    }
    if (!reference_died && verdict->failure.kind != GF_FLAKY &&
        gf_minds_last_newline(verdict->subject, &verdict->failing_case,
                              &verdict->expected.outcome.answer))
        gf_text_puts(out,
                     "\nIt is right when the input has no final newline. Most judges give one.\n");
    add_subjects(out, set, verdict);
    if (case_file && strcmp(verdict->failure.site, "pinned answer") != 0)
        add_debugger(out, set, verdict, case_file);
}
