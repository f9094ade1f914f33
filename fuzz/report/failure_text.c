#include "report/failure_text.h"

#include "compare/drawing.h"
#include "compare/symmetry_check.h"
#include "report/words.h"
#include "support/escape.h"

enum { MOST_LOG_LINES = 16 };

static void add_line(gf_text *out, gf_span line, size_t most_columns) {
    gf_text_puts(out, line.size ? "  " : "");
    gf_escape_plain(out, line.data, gf_shorter(line.size, most_columns));
    gf_text_puts(out, line.size > most_columns ? "...\n" : "\n");
}

static void add_indented(gf_text *out, gf_span text, size_t most_lines, size_t most_columns) {
    size_t count = 0;
    for (gf_span line; gf_next_line(&line, &text); count++)
        if (count < most_lines)
            add_line(out, line, most_columns);
    if (count > most_lines)
        gf_text_printf(out, "  ... and %zu more lines\n", count - most_lines);
}

static void add_headline(gf_text *out, const gf_explanation *e, bool colour) {
    gf_text_puts(out, colour ? "\033[1;31m" : "");
    gf_add_plain(out, gf_string(&e->headline));
    gf_text_puts(out, colour ? "\033[m\n" : "\n");
}

static void add_input(gf_text *out, const gf_explanation *e) {
    gf_span rest = gf_span_of(&e->input);
    gf_span line;
    gf_span body = rest;
    /* A header's long number is no reason to spread out a grid of one-character cells. */
    bool aligned = gf_next_line(&line, &body) && (body.size == 0 || gf_widest_cell(body) > 1);
    for (size_t room = GF_WINDOW_ROWS; room > 0 && rest.size > 0;) {
        size_t drawn = aligned ? gf_draw_rows(out, &rest, room) : 0;
        if (drawn == 0 && gf_next_line(&line, &rest))
            add_line(out, line, GF_WINDOW_COLUMNS);
        room -= drawn > 0 ? drawn : 1;
    }
    add_indented(out, rest, 0, GF_WINDOW_COLUMNS);
}

/* With no indent, since it is for pasting. A longer one is only in its file. */
static void add_as_text(gf_text *out, const gf_text *input) {
    enum { MOST_LINES = 48, MOST_BYTES = 4000 };
    size_t lines = 0;
    for (gf_span line, rest = gf_span_of(input); gf_next_line(&line, &rest);)
        lines++;
    if (lines > MOST_LINES || input->size > MOST_BYTES)
        return;
    gf_text_puts(out, "\nAs text:\n");
    gf_escape_plain(out, input->data, input->size);
}

static void add_case(gf_text *out, const gf_explanation *e) {
    gf_text_puts(out, "\nThe case:\n");
    if (e->trace.drawing.size > 0)
        gf_text_puts(out, e->trace.drawing.data);
    else
        add_input(out, e);
    if (e->url.size > 0)
        gf_text_printf(out, "  %s\n", e->url.data);
}

static void add_frame(gf_text *out, const gf_explanation *e, const gf_frame *frame, bool colour) {
    GF_AUTO(gf_text) name = {0};
    GF_AUTO(gf_text) reference = {0};
    bool is_users = *e->reference.s != '\0';
    bool is_turned = gf_is_of_symmetry(&e->failure);
    gf_add_plain(&name, is_turned ? GF_TURNED_BACK : e->subject.s);
    gf_add_plain(&reference, is_turned ? GF_AS_GIVEN : is_users ? e->reference.s : "reference");
    gf_draw_frame(out, frame,
                  (gf_headings){reference.data, gf_string(&name),
                                is_users || is_turned ? "differs" : "wrong"},
                  colour);
}

static void add_item_name(gf_text *out, const gf_frame *frame) {
    gf_text_puts(out, *frame->item.s ? "  " : "");
    gf_add_plain(out, frame->item.s);
    gf_text_puts(out, *frame->item.s ? ":\n" : "");
}

/* The same part of a large grid as is shown of it after the step. */
static void add_state(gf_text *out, const gf_trace *trace, const gf_frame *frame) {
    const gf_frame *wrong = &trace->frames[trace->first_wrong];
    bool is_wrong_later = trace->first_wrong && strcmp(wrong->item.s, frame->item.s) == 0;
    add_item_name(out, frame);
    gf_draw_one_side(out, frame, is_wrong_later ? wrong : frame);
}

static void add_steps(gf_text *out, const gf_explanation *e, bool colour) {
    const gf_frame *first = e->trace.frames + 1;
    const gf_frame *end = e->trace.frames + e->trace.count;
    const gf_frame *last = end;
    while (last > first && strcmp(last[-1].label.s, e->step.s) == 0)
        last--;
    const gf_frame *before = last;
    while (before > first && strcmp(before[-1].label.s, last[-1].label.s) == 0)
        before--;
    if (before < last)
        gf_text_printf(out, "\nBefore step %lld:\n", (long long)e->failure.step);
    for (const gf_frame *frame = before; frame < last; frame++)
        add_state(out, &e->trace, frame);
    bool has_ended =
        e->trace.first_wrong ||
        (last < end && (e->failure.kind == GF_PROPERTY || e->failure.kind == GF_MISMATCH));
    gf_text_puts(out, has_ended ? "\nAfter "
                      : e->failure.step > 0 || strcmp(e->step.s, "the start") != 0
                          ? "\nIt fails in "
                          : "\nIt fails at ");
    gf_add_plain(out, e->step.s);
    gf_text_puts(out, has_ended ? ":\n" : ".\n");
    for (const gf_frame *frame = last; has_ended && frame < end; frame++) {
        if (!frame->wrong) {
            add_state(out, &e->trace, frame);
            continue;
        }
        add_item_name(out, frame);
        add_frame(out, e, frame, colour);
    }
}

static void add_divergence(gf_text *out, const gf_explanation *e, bool colour) {
    const gf_frame *frame = &e->trace.frames[e->trace.first_wrong];
    if (e->trace.of_views) {
        add_steps(out, e, colour);
    } else if (e->trace.first_wrong) {
        gf_text_printf(out, "\nFirst %s at: %s\n", *e->reference.s ? "difference" : "wrong",
                       frame->label.s);
        add_frame(out, e, frame, colour);
    }
    if (e->trace.hides_rounding)
        gf_text_puts(out, "  (numbers within the tolerance are drawn as the reference's)\n");
}

static void add_hints(gf_text *out, const gf_hints *hints) {
    if (hints->masked_case.size > 0) {
        gf_text_puts(out, "\nIt still failed with other values at each ?:\n");
        add_indented(out, gf_span_of(&hints->masked_case), GF_WINDOW_ROWS, GF_WINDOW_COLUMNS);
    }
    if (hints->suspect_count > 0)
        gf_text_puts(out, hints->suspect_count > 1 ? "\nSuspect lines, likeliest first:\n"
                                                   : "\nSuspect line:\n");
    else if (hints->are_lines_ranked)
        gf_text_puts(out, "\nNo line stands out from those that passing cases run.\n");
    for (size_t i = 0; i < hints->suspect_count; i++) {
        const struct gf_suspect *each = &hints->suspects[i];
        GF_AUTO(gf_text) line = gf_textf("%s:%d: %s", each->file, each->line, each->text);
        GF_AUTO(gf_text) hint = gf_textf("    %s", each->hint);
        add_line(out, gf_span_of(&line), 160);
        if (*each->hint)
            add_line(out, gf_span_of(&hint), 160);
    }
}

static void add_subjects(gf_text *out, const gf_explanation *e) {
    if (e->differing.count == 0 || e->differing.count + e->passing.count < 2)
        return;
    const struct {
        const char *heading;
        const gf_list *names;
    } groups[] = {{"\nFails in: ", &e->differing},
                  {". Right in: ", &e->passing},
                  {". Not run here: ", &e->not_run}};
    for (size_t i = 0; i < GF_COUNT(groups); i++) {
        gf_text_puts(out, groups[i].names->count ? groups[i].heading : "");
        gf_add_names(out, groups[i].names);
    }
    gf_text_puts(out, ".\n");
}

static void add_word(gf_text *out, const char *word, bool shorten) {
    gf_text_puts(out, " ");
    gf_escape_shell(out, shorten && word[0] == '/' ? gf_relative(word).s : word);
}

static void add_command(gf_text *out, const gf_explanation *e, const char *case_file) {
    bool only_runs = e->use == GF_RUN_WITH_INPUT || e->use == GF_RUN_WITH_ARGUMENT;
    if (e->use == GF_DEBUG_WITH_INPUT) {
        GF_AUTO(gf_text) run = gf_textf("run <");
        add_word(&run, case_file, false);
        gf_text_puts(out, "\nDebug it: gdb -ex");
        add_word(out, run.data, false);
    } else {
        gf_text_puts(out, only_runs ? "\nRun it:" : "\nDebug it: gdb --args");
    }
    for (size_t i = 0; i < e->command.count; i++)
        add_word(out, e->command.items[i], i > 0 || !only_runs);
    if (e->use == GF_RUN_WITH_INPUT)
        gf_text_puts(out, " <");
    if (e->use != GF_DEBUG_WITH_INPUT)
        add_word(out, case_file, true);
    gf_text_puts(out, "\n");
}

void gf_add_explanation(gf_text *out, const gf_explanation *e, const char *case_file, bool colour) {
    add_headline(out, e, colour);
    add_case(out, e);
    add_divergence(out, e, colour);
    if (e->trace.drawing.size > 0)
        add_as_text(out, &e->input);
    add_hints(out, &e->hints);
    if (e->log.size > 0) {
        gf_text_puts(out, "\nIts standard error:\n");
        add_indented(out, gf_span_of(&e->log), MOST_LOG_LINES, 200);
    }
    if (e->minds_last_newline)
        gf_text_puts(out,
                     "\nIt is right when the input has no final newline. Most judges give one.\n");
    add_subjects(out, e);
    if (case_file && e->use != GF_NO_COMMAND)
        add_command(out, e, case_file);
}
