#include "input/reader.h"

#include "input/codec.h"
#include "support/escape.h"
#include "support/files.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_TITLES = 64, MOST_SKIPPED_BYTES = 2 << 20, LONGEST_QUOTE = 24 };

/* Fails at a place in the current line. Columns count characters, as editors do. */
static void GF_PRINTF(3) blame(gf_stream *stream, const char *at, const char *format, ...) {
    size_t column = 1;
    for (const char *byte = gf_string(&stream->lines->line); at && byte < at; byte++)
        column += (*byte & 0xC0) != 0x80;
    gf_text cause = {0};
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(&cause, format, arguments);
    va_end(arguments);
    gf_set_error(stream->error, "%s:%zu:%zu: %s", stream->lines->name,
                 stream->lines->number + (at == NULL), column, gf_string(&cause));
    gf_text_free(&cause);
}

#define refuse(stream, at, ...) (blame(stream, at, __VA_ARGS__), false)

static int quoted(size_t size) {
    return (int)gf_min((int64_t)size, LONGEST_QUOTE);
}

static bool is_gap(const gf_domain *domain, char byte) {
    bool is_cell = domain->one_byte_cells && domain->cell_of[(unsigned char)byte] != GF_NO_CELL;
    return byte == ' ' || byte == '\t' || ((byte == ',' || byte == ';') && !is_cell);
}

static const char *skip_gaps(const gf_domain *domain, const char *at) {
    while (is_gap(domain, *at))
        at++;
    return at;
}

static size_t token_size(const gf_domain *domain, const char *at) {
    size_t size = 0;
    while (at[size] && !is_gap(domain, at[size]))
        size++;
    return size;
}

/* Moves to the next line that holds something, and returns its first character; "" at the end of
 * the input, and NULL on an error. */
static const char *next_content(gf_stream *stream) {
    bool backtick_is_cell = stream->domain->cell_of['`'] >= 0 || stream->domain->cell_of['~'] >= 0;
    for (size_t skipped = 0;; skipped += stream->lines->line.size + 1) {
        gf_line_status status =
            stream->line_is_due ? GF_LINE : gf_lines_next(stream->lines, stream->error);
        stream->line_is_due = false;
        if (status != GF_LINE)
            return status == GF_NO_MORE_LINES ? "" : NULL;
        const char *start = skip_gaps(stream->domain, gf_string(&stream->lines->line));
        if (*start && (backtick_is_cell || !gf_is_fence(start)))
            return start;
        if (skipped > MOST_SKIPPED_BYTES) {
            blame(stream, start, "2 MB of blank lines, and no grid in sight");
            return NULL;
        }
    }
}

/* A mistyped row must not pass for a title, so a title has two different strange letters or more,
 * and no more data than other characters. */
bool gf_is_title(const char *line, const bool is_data[256]) {
    if ((line[0] == '#' && !is_data['#']) || (gf_starts_with(line, "//") && !is_data['/']))
        return true;
    int data = 0;
    int other = 0;
    int first_letter = 0;
    bool two_letters = false;
    for (const unsigned char *byte = (const unsigned char *)line; *byte; byte++) {
        bool known = is_data[*byte] || is_data[toupper(*byte)];
        data += known;
        other += !known && !strchr(" \t,;", *byte);
        if (!known && (isalpha(*byte) || *byte >= 0x80)) {
            two_letters |= first_letter && first_letter != *byte;
            first_letter = first_letter ? first_letter : *byte;
        }
    }
    return two_letters && other >= data;
}

static bool is_title(const gf_domain *domain, const char *line) {
    bool is_data[256] = {0};
    bool digits = domain->header_count > 0 || !domain->sim->shape.cells;
    for (const char *digit = "0123456789-"; digits && *digit; digit++)
        is_data[(unsigned char)*digit] = true;
    for (const char *const *cell = domain->sim->shape.cells; cell && *cell; cell++)
        for (const char *byte = *cell; *byte; byte++)
            is_data[(unsigned char)*byte] = true;
    return gf_is_title(line, is_data);
}

static bool is_url(const char *line) {
    const char *slash = strchr(line, '/');
    size_t host = strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789.-");
    return gf_starts_with(line, "http://") || gf_starts_with(line, "https://") ||
           (slash == line + host && host > 4 && isalpha((unsigned char)line[0]) &&
            memchr(line, '.', host));
}

static bool read_url(gf_stream *stream, const char *at) {
    gf_text url = {0};
    gf_text problem = {0};
    gf_text_add(&url, at, strcspn(at, " \t"));
    stream->from_url = stream->domain->sim->from_url(&stream->header, &problem, url.data) ||
                       refuse(stream, at, "%s", gf_string(&problem));
    gf_text_free(&url);
    gf_text_free(&problem);
    return stream->from_url;
}

static bool read_header_value(gf_stream *stream, int index, const char *at, size_t size) {
    const gf_range *range = &stream->domain->limits[index];
    int64_t *value = &stream->header.header[index];
    bool digits = strspn(at + (*at == '-'), "0123456789") + (*at == '-') == size;
    if (!digits)
        return refuse(stream, at, "'%.*s' is not a whole number; the header's %s is due here",
                      quoted(size), at, range->name);
    if (!gf_parse_integer(value, at, size) || *value < range->min || *value > range->max)
        return refuse(stream, at, "%s is %.*s%s, but must be from %" PRId64 " to %" PRId64,
                      range->name, quoted(size), at, size > LONGEST_QUOTE ? "..." : "", range->min,
                      range->max);
    return true;
}

static bool read_header(gf_stream *stream, const char *at) {
    const gf_domain *domain = stream->domain;
    for (int i = 0; i < domain->header_count; i++) {
        if (!*at && !(at = next_content(stream)))
            return false;
        if (!*at)
            return refuse(stream, NULL, "the input ends before the header's %s",
                          domain->limits[i].name);
        size_t size = token_size(domain, at);
        if (!read_header_value(stream, i, at, size))
            return false;
        at = skip_gaps(domain, at + size);
    }
    stream->line_is_due = domain->header_count == 0;
    if (*at && domain->header_count > 0)
        return refuse(stream, at, "'%.*s' follows the header, which has only %d number%s",
                      quoted(token_size(domain, at)), at, domain->header_count,
                      gf_plural((uint64_t)domain->header_count));
    gf_case *c = &stream->header;
    c->rows = domain->rows.header < 0 ? domain->rows.min : (int)c->header[domain->rows.header];
    c->columns =
        domain->columns.header < 0 ? domain->columns.min : (int)c->header[domain->columns.header];
    if (gf_area(c) > GF_MAX_FILE_CELLS)
        return refuse(stream, stream->lines->line.data, "%d x %d is more than 2^28 cells", c->rows,
                      c->columns);
    return true;
}

bool gf_stream_open(gf_stream *stream, gf_lines *lines, const gf_domain *domain, gf_error *error) {
    *stream = (gf_stream){.lines = lines, .domain = domain, .error = error, .output = -1};
    for (int titles = 0;; titles++) {
        const char *at = next_content(stream);
        if (!at)
            return false;
        if (!*at)
            return refuse(stream, NULL, "the input holds no grid");
        if (domain->sim->from_url && is_url(at))
            return read_url(stream, at);
        if (titles == MOST_TITLES || !is_title(domain, at))
            return read_header(stream, at);
        stream->title_at = lines->number;
    }
}

void gf_stream_close(gf_stream *stream) {
    gf_case_free(&stream->header);
}

static int cell_in_either_case(const gf_domain *domain, const char *at, size_t size) {
    if (!domain->one_byte_cells || size > 1)
        return gf_cell_of(domain, at, size);
    unsigned char byte = (unsigned char)*at;
    return domain->cell_of[domain->cell_of[byte] != GF_NO_CELL ? byte : toupper(byte)];
}

static bool refuse_cell(gf_stream *stream, const char *at, size_t size) {
    const gf_shape *shape = &stream->domain->sim->shape;
    gf_text message = {0};
    gf_text_puts(&message, "'");
    gf_escape_plain(&message, at, (size_t)quoted(size));
    gf_text_puts(&message, "' is not a cell; expected ");
    if (shape->cells)
        gf_text_puts(&message, "one of");
    else
        gf_text_printf(&message, "%" PRId64 " to %" PRId64, shape->cell_min, shape->cell_max);
    for (const char *const *cell = shape->cells; cell && *cell; cell++)
        gf_text_printf(&message, " %s", *cell);
    if (*at == '0' && stream->domain->cell_of['O'] != GF_NO_CELL)
        gf_text_puts(&message, " (this is the digit zero, not the letter O)");
    blame(stream, at, "%s", message.data);
    gf_text_free(&message);
    return false;
}

/* Where a size comes from, for messages. */
static const char *authority(const gf_side *side) {
    return side->header < 0 ? "there must be" : "the header says";
}

static bool refuse_missing_row(gf_stream *stream) {
    char note[64] = "";
    if (stream->title_at > 0 && stream->domain->header_count == 0)
        gf_format(note, sizeof note, " (line %zu was taken for a title)", stream->title_at);
    return refuse(stream, NULL, "the input ends after %d row%s, but %s %d%s", stream->rows_read,
                  gf_plural((uint64_t)stream->rows_read), authority(&stream->domain->rows),
                  stream->header.rows, note);
}

static bool read_row(gf_stream *stream, gf_cell *cells) {
    const gf_domain *domain = stream->domain;
    int columns = stream->header.columns;
    if (stream->from_url) {
        memcpy(cells, gf_at(&stream->header, stream->rows_read++, 0), columns * sizeof *cells);
        return true;
    }
    const char *at = next_content(stream);
    if (!at || !*at)
        return at && refuse_missing_row(stream);
    const char *excess = NULL;
    int count = 0;
    for (; *at; count++) {
        size_t size = *domain->separator ? token_size(domain, at)
                                         : (size_t)gf_max(1, (int64_t)gf_printable_size(at, 4));
        int cell = cell_in_either_case(domain, at, size);
        if (cell == GF_NO_CELL)
            return refuse_cell(stream, at, size);
        if (count < columns)
            cells[count] = (gf_cell)cell;
        else if (!excess)
            excess = at;
        at = skip_gaps(domain, at + size);
    }
    stream->rows_read++;
    return count == columns ||
           refuse(stream, excess ? excess : at, "row %d has %d cell%s, but %s %d",
                  stream->rows_read, count, gf_plural((uint64_t)count), authority(&domain->columns),
                  columns);
}

static bool read_end(gf_stream *stream) {
    const char *at = next_content(stream);
    if (!at || !*at)
        return at != NULL;
    if (stream->from_url)
        return refuse(stream, at, "more text follows the link; a file holds one case");
    return refuse(stream, at, "%s %d row%s, but more follows: an extra row, or a second case?",
                  authority(&stream->domain->rows), stream->header.rows,
                  gf_plural((uint64_t)stream->header.rows));
}

/* Hands over as many rows as lie ready, if they are clean. Returns how many. */
static size_t take_clean_rows(gf_stream *stream, gf_row_taker *take, void *context, size_t most) {
    size_t line = (size_t)stream->header.columns + 1;
    size_t ready = 0;
    const char *text = gf_lines_peek(stream->lines, &ready);
    size_t rows = gf_shorter(gf_shorter(ready / line, most),
                             (size_t)(stream->header.rows - stream->rows_read));
    if (rows == 0 || stream->line_is_due || stream->from_url || text[line - 1] != '\n' ||
        !take(context, text, rows))
        return 0;
    gf_lines_skip(stream->lines, rows * line, rows);
    stream->rows_read += (int)rows;
    return rows;
}

bool gf_stream_rows(gf_stream *stream, gf_row_taker *take, void *context) {
    gf_case row = {0};
    gf_text text = {0};
    gf_case_reset(&row, 1, stream->header.columns);
    bool ok = true;
    /* Offers grow while they are taken, so that a messy file is not scanned again and again. */
    for (size_t offer = 1; ok && stream->rows_read < stream->header.rows;) {
        size_t taken = take_clean_rows(stream, take, context, offer);
        if (taken > 0) {
            offer = (size_t)gf_min((int64_t)offer * 2, GF_MAX_SIDE);
            continue;
        }
        offer = offer / 2 + 1;
        ok = read_row(stream, row.cells);
        if (ok) {
            gf_encode_grid(&text, stream->domain, &row);
            ok = take(context, text.data, 1) ||
                 gf_fail(stream->error, "%s: the implementation refused a clean row",
                         stream->lines->name);
        }
    }
    gf_case_free(&row);
    gf_text_free(&text);
    return ok && read_end(stream);
}

bool gf_stream_write(gf_stream *stream, const char *text, size_t size) {
    return gf_write_all(stream->output, text, size) ||
           gf_fail_errno(stream->error, "write", "standard output");
}

/* The grid grows as rows arrive, so a header alone allocates nothing large. */
static bool read_grid(gf_case *c, gf_stream *stream) {
    gf_case_reset(c, 1, stream->header.columns);
    memcpy(c->header, stream->header.header, sizeof c->header);
    for (int row = 0; row < stream->header.rows; row++) {
        if (row == c->rows)
            gf_case_crop(c, 0, 0, (int)gf_min(stream->header.rows, 4 * (int64_t)row), c->columns);
        if (!read_row(stream, gf_at(c, row, 0)))
            return false;
    }
    return read_end(stream);
}

bool gf_read_case(gf_case *c, gf_lines *lines, const gf_domain *domain, gf_error *error) {
    gf_stream stream;
    bool ok = gf_stream_open(&stream, lines, domain, error) && read_grid(c, &stream);
    gf_stream_close(&stream);
    return ok;
}

bool gf_read_case_file(gf_case *c, const char *path, const gf_domain *domain, gf_error *error) {
    gf_lines lines;
    bool ok = gf_lines_open(&lines, path, error) && gf_read_case(c, &lines, domain, error);
    gf_lines_close(&lines);
    return ok;
}

bool gf_looks_like(const gf_domain *domain, const gf_text *start) {
    gf_error ignored;
    gf_lines lines;
    gf_stream stream;
    gf_lines_of_memory(&lines, "", gf_string(start), start->size);
    bool alike = gf_stream_open(&stream, &lines, domain, &ignored);
    /* A header says enough, and its first row may be longer than what was kept. */
    if (alike && domain->header_count == 0) {
        gf_cell *cells = gf_alloc((size_t)stream.header.columns * sizeof *cells);
        alike = read_row(&stream, cells);
        free(cells);
    }
    gf_stream_close(&stream);
    gf_lines_close(&lines);
    return alike;
}
