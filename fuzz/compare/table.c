#include "compare/table.h"

#include "support/escape.h"

enum { SCREEN_COLUMNS = 80, INDENT = 2, GAP = 4 };

static size_t longer(size_t a, size_t b) {
    return a > b ? a : b;
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* "010" is three cells, and so is ".1.". */
static bool is_number(gf_span word) {
    gf_span_take(&word, word.size > 0 && word.data[0] == '-', 0);
    if (word.size == 0 || word.size > GF_WIDEST_CELL || !is_digit(word.data[0]) ||
        !is_digit(word.data[word.size - 1]) ||
        (word.size > 1 && word.data[0] == '0' && is_digit(word.data[1])))
        return false;
    char copy[GF_WIDEST_CELL + 1] = {0};
    char *end = NULL;
    memcpy(copy, word.data, word.size);
    (void)strtod(copy, &end);
    return end == copy + word.size;
}

size_t gf_count_cells(gf_span line) {
    size_t count = 0;
    for (gf_span word; gf_next_token(&word, &line);)
        count++;
    return count;
}

bool gf_holds_numbers(gf_span text) {
    bool any = false;
    bool unlike_a_grid = false;
    size_t width = 0;
    for (gf_span line; gf_next_line(&line, &text);) {
        bool alone = gf_count_cells(line) == 1;
        for (gf_span word; gf_next_token(&word, &line);) {
            bool number = is_number(word);
            if (alone && !number)
                return false;
            any |= number;
            unlike_a_grid |= !alone || word.data[0] == '-' || (width > 0 && word.size != width);
            width = word.size;
        }
    }
    return any && unlike_a_grid;
}

size_t gf_widest_cell(gf_span text) {
    size_t widest = 0;
    for (gf_span word; gf_next_token(&word, &text);)
        widest = longer(widest, word.size);
    return widest;
}

size_t gf_first_wrong_cell(gf_span a, gf_span b) {
    gf_span word[2];
    for (size_t at = 0; gf_next_token(&word[0], &a) + gf_next_token(&word[1], &b) > 0; at++)
        if (!gf_span_equal(word[0], word[1]))
            return at;
    return SIZE_MAX;
}

/* Side 0 is the reference and side 1 the subject. A missing cell is empty. */
typedef struct {
    gf_span cells[2][GF_WINDOW_ROWS][GF_TABLE_COLUMNS];
    size_t widths[GF_TABLE_COLUMNS];
    size_t rows;
    size_t first, end; /* the columns that are drawn */
} table;

static void set_row(table *t, int side, size_t row, gf_span line) {
    t->rows = longer(t->rows, row + 1);
    gf_span word;
    for (size_t column = 0; column < GF_TABLE_COLUMNS && gf_next_token(&word, &line); column++) {
        t->cells[side][row][column] = word;
        t->widths[column] = longer(t->widths[column], word.size);
        t->end = longer(t->end, column + 1);
    }
}

static bool is_wrong(const table *t, size_t row, size_t column) {
    return !gf_span_equal(t->cells[0][row][column], t->cells[1][row][column]);
}

static size_t first_wrong_column(const table *t) {
    for (size_t row = 0; row < t->rows; row++)
        for (size_t column = 0; column < t->end; column++)
            if (is_wrong(t, row, column))
                return column;
    return 0;
}

static size_t width_of(const table *t) {
    size_t width = 0;
    for (size_t column = t->first; column < t->end; column++)
        width += t->widths[column] + (column > t->first);
    return width;
}

/* Drops the columns that are farthest from `kept`. */
static void narrow(table *t, size_t kept, size_t most) {
    while (t->end - t->first > 1 && width_of(t) > most) {
        if (kept - t->first > t->end - 1 - kept)
            t->first++;
        else
            t->end--;
    }
}

static void add_cells(gf_text *out, const table *t, int side, size_t row, bool colour) {
    static const char *const highlights[] = {"\033[1;30;42m", "\033[1;37;41m"};
    for (size_t column = t->first; column < t->end; column++) {
        gf_span cell = t->cells[side][row][column];
        bool marked = colour && cell.size > 0 && is_wrong(t, row, column);
        gf_text_printf(out, "%*s%s", (int)(t->widths[column] - cell.size) + (column > t->first), "",
                       marked ? highlights[side] : "");
        gf_escape_plain(out, cell.data, cell.size);
        gf_text_puts(out, marked ? "\033[m" : "");
    }
}

static void end_line(gf_text *out) {
    size_t size = out->size;
    while (size > 0 && out->data[size - 1] == ' ')
        size--;
    gf_text_truncate(out, size);
    gf_text_puts(out, "\n");
}

static void draw_side_by_side(gf_text *out, const table *t, const size_t widths[2],
                              gf_headings headings, bool colour) {
    gf_text_printf(out, "  %-*s%-*s%s\n", (int)widths[0] + GAP, headings.reference,
                   (int)widths[1] + GAP, headings.subject, headings.map);
    for (size_t row = 0; row < t->rows; row++) {
        gf_text_puts(out, "  ");
        for (int side = 0; side < 2; side++) {
            add_cells(out, t, side, row, colour);
            gf_text_printf(out, "%*s", (int)(widths[side] - width_of(t)) + GAP, "");
        }
        for (size_t column = 0; column < t->end; column++)
            if (t->cells[0][row][column].size + t->cells[1][row][column].size > 0)
                gf_text_puts(out, is_wrong(t, row, column) ? "x" : "-");
        end_line(out);
    }
}

static void underline_wrong_cells(gf_text *out, const table *t, size_t row) {
    GF_AUTO(gf_text) marks = gf_textf(" ");
    for (size_t column = t->first; column < t->end; column++) {
        gf_text_puts(&marks, " ");
        for (size_t i = 0; i < t->widths[column]; i++)
            gf_text_puts(&marks, is_wrong(t, row, column) ? "^" : " ");
    }
    if (strchr(marks.data, '^')) {
        gf_text_puts(out, marks.data);
        end_line(out);
    }
}

static void draw_stacked(gf_text *out, const table *t, gf_headings headings, bool colour) {
    for (int side = 0; side < 2; side++) {
        gf_text_printf(out, "  %s\n", side ? headings.subject : headings.reference);
        for (size_t row = 0; row < t->rows; row++) {
            gf_text_puts(out, "  ");
            add_cells(out, t, side, row, colour);
            end_line(out);
            if (side)
                underline_wrong_cells(out, t, row);
        }
    }
}

gf_columns gf_draw_table(gf_text *out, const gf_list lines[2], gf_headings headings, bool colour) {
    table t = {0};
    for (int side = 0; side < 2; side++)
        for (size_t row = 0; row < gf_shorter(lines[side].count, GF_WINDOW_ROWS); row++)
            set_row(&t, side, row, gf_span_of_string(lines[side].items[row]));
    size_t widths[2] = {longer(width_of(&t), strlen(headings.reference)),
                        longer(width_of(&t), strlen(headings.subject))};
    if (INDENT + widths[0] + GAP + widths[1] + GAP + t.end <= SCREEN_COLUMNS) {
        draw_side_by_side(out, &t, widths, headings, colour);
    } else {
        narrow(&t, first_wrong_column(&t), SCREEN_COLUMNS - INDENT);
        draw_stacked(out, &t, headings, colour);
    }
    return (gf_columns){t.first, t.end - t.first};
}

size_t gf_draw_rows(gf_text *out, gf_span *rest, size_t most_lines) {
    table t = {0};
    size_t words = 0;
    gf_span after = *rest;
    for (gf_span line, ahead = *rest;
         t.rows < gf_shorter(most_lines, GF_WINDOW_ROWS) && gf_next_line(&line, &ahead);
         after = ahead) {
        if (t.rows > 0 && gf_count_cells(line) != words)
            break;
        words = gf_count_cells(line);
        set_row(&t, 0, t.rows, line);
    }
    gf_span block = {rest->data, rest->size - after.size};
    size_t widest = gf_widest_cell(block);
    if (words < 2 || widest < 2 || widest > GF_WIDEST_CELL || !gf_holds_numbers(block))
        return 0;
    narrow(&t, 0, GF_WINDOW_COLUMNS);
    for (size_t row = 0; row < t.rows; row++) {
        gf_text_puts(out, "  ");
        add_cells(out, &t, 0, row, false);
        if (words > t.end)
            gf_text_printf(out, " ... and %zu more", words - t.end);
        end_line(out);
    }
    *rest = after;
    return t.rows;
}
