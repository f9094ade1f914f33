#include "compare/trace.h"

#include "input/codec.h"
#include "support/escape.h"

#include <inttypes.h>

enum { EARLIER_TIMES = 9, SIDE_BY_SIDE_COLUMNS = 28, ROOM_FOR_ANSWERS = 2 };

static void add_frame(gf_trace *trace, gf_span label, gf_span expected, const gf_span *actual,
                      bool wrong) {
    gf_frame *frame = &trace->frames[trace->count];
    gf_format(frame->label, sizeof frame->label, "%.*s", (int)label.size, label.data);
    gf_text_add(&frame->expected, expected.data, expected.size);
    frame->has_actual = actual != NULL;
    if (actual)
        gf_text_add(&frame->actual, actual->data, actual->size);
    frame->wrong = wrong;
    if (wrong && trace->first_wrong == 0)
        trace->first_wrong = trace->count;
    trace->count++;
}

static gf_span span(const char *string) {
    return (gf_span){string, strlen(string)};
}

static void add_answers(gf_trace *trace, const char *label, bool by_tokens,
                        const gf_outcome *expected, const gf_outcome *actual) {
    gf_span answer = gf_span_of(&actual->answer);
    bool right = by_tokens ? gf_same_tokens(&expected->answer, &actual->answer)
                           : gf_text_equal(&expected->answer, &actual->answer);
    if (right && actual->route.size > 0) {
        answer = gf_span_of(&actual->route_answer);
        add_frame(trace, gf_span_of(&actual->route), gf_span_of(&expected->answer), &answer, true);
    } else {
        add_frame(trace, span(label), gf_span_of(&expected->answer), &answer, !right);
    }
}

/* A side that has run out of steps keeps showing its last. */
static void add_steps(gf_trace *trace, const gf_outcome *expected, const gf_outcome *actual) {
    gf_span rest[2] = {gf_span_of(&expected->steps), gf_span_of(&actual->steps)};
    gf_span label[2] = {span(""), span("")};
    gf_span lines[2] = {span(""), span("")};
    bool shown = actual->steps.size > 0;
    while (rest[0].size + rest[1].size > 0) {
        for (int side = 0; side < 2; side++)
            if (rest[side].size > 0)
                gf_next_step(&label[side], &lines[side], &rest[side]);
        bool wrong =
            shown && !(gf_span_equal(label[0], label[1]) && gf_span_equal(lines[0], lines[1]));
        int room = GF_MAX_FRAMES - ROOM_FOR_ANSWERS - trace->count;
        if (room > 1 || (room == 1 && wrong))
            add_frame(trace, label[0], lines[0], shown ? &lines[1] : NULL, wrong);
    }
}

static void add_earlier_times(gf_trace *trace, const gf_test *test, const gf_verdict *verdict) {
    const gf_range *clock = &test->domain->limits[test->domain->clock];
    gf_case earlier = {0};
    gf_result results[2] = {0};
    gf_case_copy(&earlier, &verdict->failing_case);
    int64_t *time = &earlier.header[test->domain->clock];
    int64_t end = gf_min(*time, clock->min + EARLIER_TIMES);
    for (*time = clock->min; *time < end; ++*time) {
        gf_solve(test->reference, &results[0], &earlier, GF_RUN_WARM);
        gf_solve(verdict->subject, &results[1], &earlier, GF_RUN_WARM);
        if (results[0].ending.kind != GF_PASS || results[1].ending.kind != GF_PASS)
            continue;
        char label[96];
        gf_format(label, sizeof label, "%s = %" PRId64, clock->name, *time);
        add_answers(trace, label, verdict->subject->is_program, &results[0].outcome,
                    &results[1].outcome);
    }
    gf_case_free(&earlier);
    gf_result_free(&results[0]);
    gf_result_free(&results[1]);
}

void gf_make_trace(gf_trace *trace, const gf_test *test, const gf_verdict *verdict) {
    const gf_domain *domain = test->domain;
    gf_text grid = {0};
    gf_encode_grid(&grid, domain, &verdict->failing_case);
    add_frame(trace, span("start"), gf_span_of(&grid), NULL, false);
    gf_text_free(&grid);
    if (verdict->failure.kind != GF_MISMATCH)
        return;
    char label[96] = "answer";
    if (domain->clock >= 0) {
        add_earlier_times(trace, test, verdict);
        gf_format(label, sizeof label, "%s = %" PRId64, domain->limits[domain->clock].name,
                  verdict->failing_case.header[domain->clock]);
    }
    add_steps(trace, &verdict->expected.outcome, &verdict->actual.outcome);
    add_answers(trace, label, verdict->subject->is_program, &verdict->expected.outcome,
                &verdict->actual.outcome);
}

void gf_trace_free(gf_trace *trace) {
    for (int i = 0; i < trace->count; i++) {
        gf_text_free(&trace->frames[i].expected);
        gf_text_free(&trace->frames[i].actual);
    }
    trace->count = trace->first_wrong = 0;
}

static gf_span trimmed(gf_span line) {
    while (line.size > 0 && (line.data[line.size - 1] == ' ' || line.data[line.size - 1] == '\r'))
        line.size--;
    return line;
}

gf_window gf_window_of(const gf_frame *frame, size_t columns) {
    gf_span rest[2] = {gf_span_of(&frame->expected), gf_span_of(&frame->actual)};
    gf_span line[2];
    for (size_t row = 0; frame->wrong && gf_next_line(&line[0], &rest[0]); row++) {
        gf_next_line(&line[1], &rest[1]);
        if (gf_span_equal(line[0], trimmed(line[1])))
            continue;
        size_t column = 0;
        while (column < line[0].size && column < line[1].size &&
               line[0].data[column] == line[1].data[column])
            column++;
        return (gf_window){row < GF_WINDOW_ROWS ? 0 : row - GF_WINDOW_ROWS / 2,
                           column < columns ? 0 : column - columns / 2, columns};
    }
    return (gf_window){0, 0, columns};
}

void gf_window_lines(gf_list *lines, const gf_text *text, gf_window view) {
    gf_list_free(lines);
    gf_text safe = {0};
    gf_span line;
    gf_span rest = gf_span_of(text);
    for (size_t row = 0; row < view.top + GF_WINDOW_ROWS && gf_next_line(&line, &rest); row++) {
        line = trimmed(line);
        size_t left = view.left < line.size ? view.left : line.size;
        gf_text_truncate(&safe, 0);
        gf_escape_plain(&safe, line.data + left, gf_shorter(line.size - left, view.columns));
        if (row >= view.top)
            gf_list_add(lines, gf_string(&safe));
    }
    gf_text_free(&safe);
}

static const char *line_at(const gf_list *lines, size_t row) {
    return row < lines->count ? lines->items[row] : "";
}

static int widest(const gf_list *lines, const char *heading) {
    size_t width = strlen(heading);
    for (size_t row = 0; row < lines->count; row++)
        width = strlen(lines->items[row]) > width ? strlen(lines->items[row]) : width;
    return (int)width;
}

static bool differs_at(const char *a, const char *b, size_t column) {
    return column >= strlen(a) || column >= strlen(b) || a[column] != b[column];
}

static void draw_line(gf_text *out, const char *line, const char *other, int width,
                      const char *highlight) {
    for (size_t column = 0; line[column]; column++) {
        bool marked = highlight && !(line[column] & 0x80) && differs_at(line, other, column);
        gf_text_printf(out, "%s%c%s", marked ? highlight : "", line[column],
                       marked ? "\033[m" : "");
    }
    gf_text_printf(out, "%*s", width - (int)strlen(line) + 4, "");
}

static bool overflows(const gf_text *text, gf_window view) {
    size_t rows = 0;
    for (gf_span line, rest = gf_span_of(text); gf_next_line(&line, &rest);)
        if (line.size > view.columns || ++rows > GF_WINDOW_ROWS)
            return true;
    return false;
}

void gf_draw_frame(gf_text *out, const gf_frame *frame, const char *subject, bool colour) {
    gf_window view = gf_window_of(frame, SIDE_BY_SIDE_COLUMNS);
    gf_list expected = {0};
    gf_list actual = {0};
    gf_window_lines(&expected, &frame->expected, view);
    gf_window_lines(&actual, &frame->actual, view);
    int widths[2] = {widest(&expected, "reference"), widest(&actual, subject)};
    gf_text_printf(out, "  %-*s    %-*s    wrong\n", widths[0], "reference", widths[1], subject);
    for (size_t row = 0; row < expected.count || row < actual.count; row++) {
        const char *want = line_at(&expected, row);
        const char *got = line_at(&actual, row);
        gf_text_puts(out, "  ");
        draw_line(out, want, got, widths[0], colour ? "\033[1;30;42m" : NULL);
        draw_line(out, got, want, widths[1], colour ? "\033[1;37;41m" : NULL);
        for (size_t column = 0; column < strlen(want) || column < strlen(got); column++)
            gf_text_puts(out, differs_at(want, got, column) ? "x" : "-");
        gf_text_puts(out, "\n");
    }
    if (overflows(&frame->expected, view) || overflows(&frame->actual, view))
        gf_text_printf(out, "  (a part of the whole, from row %zu and column %zu)\n", view.top + 1,
                       view.left + 1);
    gf_list_free(&expected);
    gf_list_free(&actual);
}
