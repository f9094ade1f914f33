#include "compare/drawing.h"

#include "support/escape.h"

enum { SIDE_BY_SIDE_COLUMNS = 28 };

/* Whether the cells are numbers, of which one is at least this wide. */
static bool has_numbers(const gf_frame *frame, size_t least_width) {
    if (frame->is_numeric)
        return true;
    size_t want = gf_widest_cell(gf_span_of(&frame->expected));
    size_t got = gf_widest_cell(gf_span_of(&frame->actual));
    size_t widest = want > got ? want : got;
    return !frame->is_of_values && widest >= least_width && widest <= GF_WIDEST_CELL &&
           gf_holds_numbers(gf_span_of(&frame->expected));
}

static gf_window window_around(size_t row, size_t column, size_t columns, bool by_cell) {
    return (gf_window){row < GF_WINDOW_ROWS ? 0 : row - GF_WINDOW_ROWS / 2,
                       column < columns ? 0 : column - columns / 2, columns, by_cell};
}

static gf_window window_of_cells(const gf_frame *frame) {
    gf_span rest[2] = {gf_span_of(&frame->expected), gf_span_of(&frame->actual)};
    gf_span line[2];
    for (size_t row = 0;
         frame->wrong && gf_next_line(&line[0], &rest[0]) + gf_next_line(&line[1], &rest[1]) > 0;
         row++) {
        size_t column = gf_first_wrong_cell(line[0], line[1]);
        if (column != SIZE_MAX)
            return window_around(row, column, GF_TABLE_COLUMNS, true);
    }
    return window_around(0, 0, GF_TABLE_COLUMNS, true);
}

gf_window gf_window_of(const gf_frame *frame, size_t columns) {
    if (has_numbers(frame, 2))
        return window_of_cells(frame);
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
        gf_window window = window_around(row, column, columns, false);
        window.left -= has_numbers(frame, 1) ? window.left % 2 : 0;
        return window;
    }
    return window_around(0, 0, columns, false);
}

gf_window gf_window_for(const gf_frame *frame, gf_window window) {
    /* A count of characters says nothing of cells, unless it is 0. */
    bool by_cell =
        window.by_cell ? has_numbers(frame, 1) : window.left == 0 && has_numbers(frame, 2);
    if (by_cell != window.by_cell)
        window.columns = by_cell ? GF_TABLE_COLUMNS : GF_WINDOW_COLUMNS;
    window.by_cell = by_cell;
    return window;
}

/* Numbers of one digit go by characters, and take two each. */
size_t gf_first_cell_in(const gf_frame *frame, gf_window window) {
    return !window.by_cell && has_numbers(frame, 1) ? window.left / 2 : window.left;
}

struct gf_mark gf_mark_in(const gf_frame *frame, gf_window window, struct gf_mark cell) {
    int stride = !window.by_cell && has_numbers(frame, 1) ? 2 : 1;
    return (struct gf_mark){cell.row - (int)window.top, cell.column * stride - (int)window.left};
}

static void add_part_of_line(gf_text *out, gf_span line, gf_window window) {
    if (!window.by_cell) {
        size_t left = gf_shorter(window.left, line.size);
        gf_escape_plain(out, line.data + left, gf_shorter(line.size - left, window.columns));
        return;
    }
    gf_span cell;
    for (size_t at = 0; at < window.left + window.columns && gf_next_token(&cell, &line); at++) {
        gf_text_puts(out, at > window.left ? " " : "");
        if (at >= window.left)
            gf_escape_plain(out, cell.data, cell.size);
    }
}

void gf_window_lines(gf_list *lines, const gf_text *text, gf_window window) {
    gf_list_free(lines);
    gf_text safe = {0};
    gf_span line;
    gf_span rest = gf_span_of(text);
    for (size_t row = 0; row < window.top + GF_WINDOW_ROWS && gf_next_line(&line, &rest); row++) {
        gf_text_truncate(&safe, 0);
        add_part_of_line(&safe, gf_span_trim_end(line), window);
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

static bool is_marked(const gf_frame *frame, size_t row, size_t cell) {
    for (int i = 0; i < frame->mark_count; i++)
        if ((size_t)frame->marks[i].row == row && (size_t)frame->marks[i].column == cell)
            return true;
    return false;
}

static const char *sign_at(const gf_frame *frame, gf_window window, size_t row, size_t column,
                           bool differs) {
    for (int i = 0; i < frame->mark_count; i++) {
        struct gf_mark mark = gf_mark_in(frame, window, frame->marks[i]);
        if (mark.row == (int)row && mark.column == (int)column)
            return differs ? "X" : "o";
    }
    return differs ? "x" : "-";
}

static void draw_characters(gf_text *out, const gf_frame *frame, gf_window window,
                            const gf_list lines[2], gf_headings headings, bool colour) {
    int widths[2] = {widest(&lines[0], headings.reference), widest(&lines[1], headings.subject)};
    gf_text_printf(out, "  %-*s    %-*s    %s\n", widths[0], headings.reference, widths[1],
                   headings.subject, headings.map);
    for (size_t row = 0; row < lines[0].count || row < lines[1].count; row++) {
        const char *want = line_at(&lines[0], row);
        const char *got = line_at(&lines[1], row);
        gf_text_puts(out, "  ");
        draw_line(out, want, got, widths[0], colour ? "\033[1;30;42m" : NULL);
        draw_line(out, got, want, widths[1], colour ? "\033[1;37;41m" : NULL);
        for (size_t column = 0; column < strlen(want) || column < strlen(got); column++)
            gf_text_puts(out, sign_at(frame, window, row, column, differs_at(want, got, column)));
        gf_text_puts(out, "\n");
    }
    gf_text_puts(out, frame->mark_count > 0 ? "  (o and X are where the move went)\n" : "");
}

static bool overflows(const gf_text *text, gf_window window) {
    size_t rows = 0;
    for (gf_span line, rest = gf_span_of(text); gf_next_line(&line, &rest);)
        if ((window.by_cell ? gf_count_cells(line) : line.size) > window.columns ||
            ++rows > GF_WINDOW_ROWS)
            return true;
    return false;
}

static void say_if_a_part(gf_text *out, const gf_frame *frame, gf_window window) {
    if (overflows(&frame->expected, window) || overflows(&frame->actual, window))
        gf_text_printf(out, "  (a part of the whole, from row %zu and column %zu)\n",
                       window.top + 1, gf_first_cell_in(frame, window) + 1);
}

/* Every cell gets room for the brackets around those of the move. */
static void draw_marked(gf_text *out, const gf_frame *frame, gf_window window,
                        const gf_list *lines) {
    bool by_word = has_numbers(frame, 1);
    int width = by_word ? (int)gf_widest_cell(gf_span_of(&frame->expected)) : 1;
    for (size_t row = 0; row < lines->count; row++) {
        gf_span rest = gf_span_of_string(lines->items[row]);
        GF_AUTO(gf_text) line = gf_textf(" ");
        for (size_t at = gf_first_cell_in(frame, window); rest.size > 0; at++) {
            gf_span cell = {rest.data, 1};
            if (!by_word)
                rest = (gf_span){rest.data + 1, rest.size - 1};
            else if (!gf_next_token(&cell, &rest))
                break;
            bool is_of_move = is_marked(frame, window.top + row, at);
            gf_text_printf(&line, "%c%*.*s%c", is_of_move ? '[' : ' ', width, (int)cell.size,
                           cell.data, is_of_move ? ']' : ' ');
        }
        gf_text_printf(out, "%.*s\n", (int)gf_span_trim_end(gf_span_of(&line)).size, line.data);
    }
}

/* Values are easier to compare so than side by side, and have more room. */
static void draw_one_under_other(gf_text *out, const gf_frame *frame, gf_headings headings) {
    const gf_text *sides[] = {&frame->expected, &frame->actual};
    for (int side = 0; side < 2; side++) {
        gf_text_printf(out, "  in %s:\n", side ? headings.subject : headings.reference);
        for (gf_span line, rest = gf_span_of(sides[side]); gf_next_line(&line, &rest);) {
            gf_text_puts(out, "    ");
            gf_escape_plain(out, line.data, line.size);
            gf_text_puts(out, "\n");
        }
    }
}

void gf_draw_one_side(gf_text *out, const gf_frame *frame, const gf_frame *like) {
    gf_window window = frame->is_of_values
                           ? (gf_window){.columns = SIZE_MAX}
                           : gf_window_for(frame, gf_window_of(like, GF_WINDOW_COLUMNS));
    GF_AUTO(gf_list) lines = {0};
    GF_AUTO(gf_text) text = {0};
    gf_window_lines(&lines, &frame->expected, window);
    bool has_room_for_marks =
        frame->mark_count > 0 &&
        (size_t)widest(&lines, "") <= SIDE_BY_SIDE_COLUMNS * (has_numbers(frame, 1) ? 2 : 1);
    if (has_room_for_marks)
        draw_marked(out, frame, window, &lines);
    for (size_t row = 0; row < lines.count && !has_room_for_marks; row++)
        gf_text_printf(&text, "%s\n", lines.items[row]);
    for (gf_span line, rest = gf_span_of(&text); rest.size > 0;)
        if ((frame->is_of_values || gf_draw_rows(out, &rest, GF_WINDOW_ROWS) == 0) &&
            gf_next_line(&line, &rest))
            gf_text_printf(out, "  %.*s\n", (int)line.size, line.data);
    say_if_a_part(out, frame, window);
}

void gf_draw_frame(gf_text *out, const gf_frame *frame, gf_headings headings, bool colour) {
    gf_window window = gf_window_of(frame, SIDE_BY_SIDE_COLUMNS);
    if (frame->is_of_values) {
        draw_one_under_other(out, frame, headings);
        return;
    }
    gf_list lines[2] = {{0}};
    gf_window_lines(&lines[0], &frame->expected, window);
    gf_window_lines(&lines[1], &frame->actual, window);
    if (window.by_cell) {
        gf_columns drawn = gf_draw_table(out, lines, headings, colour);
        window.left += drawn.first;
        window.columns = drawn.count;
    } else {
        draw_characters(out, frame, window, lines, headings, colour);
    }
    say_if_a_part(out, frame, window);
    gf_list_free(&lines[0]);
    gf_list_free(&lines[1]);
}
