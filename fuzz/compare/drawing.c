#include "compare/drawing.h"

#include "support/escape.h"

enum { SIDE_BY_SIDE_COLUMNS = 28 };

gf_window gf_window_of(const gf_frame *frame, size_t columns) {
    gf_span rest[2] = {gf_span_of(&frame->expected), gf_span_of(&frame->actual)};
    gf_span line[2];
    for (size_t row = 0; frame->wrong && gf_next_line(&line[0], &rest[0]); row++) {
        gf_next_line(&line[1], &rest[1]);
        if (gf_span_equal(line[0], gf_span_trim_end(line[1])))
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

void gf_window_lines(gf_list *lines, const gf_text *text, gf_window window) {
    gf_list_free(lines);
    gf_text safe = {0};
    gf_span line;
    gf_span rest = gf_span_of(text);
    for (size_t row = 0; row < window.top + GF_WINDOW_ROWS && gf_next_line(&line, &rest); row++) {
        line = gf_span_trim_end(line);
        size_t left = window.left < line.size ? window.left : line.size;
        gf_text_truncate(&safe, 0);
        gf_escape_plain(&safe, line.data + left, gf_shorter(line.size - left, window.columns));
        if (row >= window.top)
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

static bool overflows(const gf_text *text, gf_window window) {
    size_t rows = 0;
    for (gf_span line, rest = gf_span_of(text); gf_next_line(&line, &rest);)
        if (line.size > window.columns || ++rows > GF_WINDOW_ROWS)
            return true;
    return false;
}

void gf_draw_frame(gf_text *out, const gf_frame *frame, gf_headings headings, bool colour) {
    gf_window window = gf_window_of(frame, SIDE_BY_SIDE_COLUMNS);
    gf_list expected = {0};
    gf_list actual = {0};
    gf_window_lines(&expected, &frame->expected, window);
    gf_window_lines(&actual, &frame->actual, window);
    int widths[2] = {widest(&expected, headings.reference), widest(&actual, headings.subject)};
    gf_text_printf(out, "  %-*s    %-*s    %s\n", widths[0], headings.reference, widths[1],
                   headings.subject, headings.map);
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
    if (overflows(&frame->expected, window) || overflows(&frame->actual, window))
        gf_text_printf(out, "  (a part of the whole, from row %zu and column %zu)\n",
                       window.top + 1, window.left + 1);
    gf_list_free(&expected);
    gf_list_free(&actual);
}
