#include "input/reader.h"

#include "input/codec.h"
#include "input/grid.h"
#include "input/shape_moves.h"
#include "support/files.h"

#include <ctype.h>

enum { MOST_TITLES = 64 };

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

static void mark_bytes(bool is_data[256], const char *const *words) {
    for (; words && *words; words++)
        for (const char *byte = *words; *byte; byte++)
            is_data[(unsigned char)*byte] = true;
}

static bool is_title(const gf_domain *domain, const char *line) {
    const gf_layout *layout = &domain->layout;
    bool is_data[256] = {0};
    if (layout->variable_count > 0 || !gf_first_grid(domain)->cells)
        mark_bytes(is_data, (const char *[]){"0123456789-", NULL});
    if (gf_is_float(gf_first_grid(domain)->range.element))
        mark_bytes(is_data, (const char *[]){
                                gf_first_grid(domain)->range.has_specials ? ".+NAIF" : ".+", NULL});
    mark_bytes(is_data, gf_first_grid(domain)->cells);
    for (int i = 0; i < layout->variable_count; i++)
        mark_bytes(is_data, layout->variables[i].words);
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
                       gf_refuse(stream, at, "%s", gf_string(&problem));
    stream->at = "";
    gf_text_free(&url);
    gf_text_free(&problem);
    return stream->from_url;
}

/* Passes over titles, and reads a link if there is one. */
static bool begin(gf_stream *stream, gf_lines *lines, const gf_domain *domain, gf_error *error) {
    *stream =
        (gf_stream){lines, domain, error, .at = "", .grid = gf_first_grid(domain), .output = -1};
    for (int titles = 0;; titles++) {
        if (!gf_scan_to_content(stream))
            return false;
        if (!*stream->at)
            return !domain->layout.is_shape || gf_refuse(stream, NULL, "the input holds no grid");
        if (domain->sim->from_url && is_url(stream->at))
            return read_url(stream, stream->at);
        if (titles == MOST_TITLES || !is_title(domain, stream->at))
            return true;
        stream->title_at = lines->number;
        stream->at = "";
    }
}

static bool read_sections(gf_case *c, gf_stream *stream, bool stops_at_grid) {
    gf_walk walk = {.stream = stream, .stops_at_grid = stops_at_grid};
    if (gf_walk_case(&walk, stream->domain, c, GF_PARSE))
        return true;
    if (!stream->has_failed)
        gf_blame(stream, gf_string(&stream->lines->line), "the case breaks the description's %s",
                 walk.unmet);
    return false;
}

bool gf_stream_open(gf_stream *stream, gf_lines *lines, const gf_domain *domain, gf_error *error) {
    return begin(stream, lines, domain, error) &&
           (stream->from_url || read_sections(&stream->header, stream, true));
}

void gf_stream_close(gf_stream *stream) {
    gf_case_free(&stream->header);
    free(stream->line_ends);
}

static bool read_end(gf_stream *stream) {
    if (!gf_scan_to_content(stream))
        return false;
    const char *at = stream->at;
    if (!*at)
        return true;
    if (stream->from_url)
        return gf_refuse(stream, at, "more text follows the link; a file holds one case");
    if (!stream->domain->layout.is_shape || stream->domain->layout.moves)
        return gf_refuse(
            stream, at, "the case is complete, but more follows: an extra line, or a second case?");
    return gf_refuse(stream, at, "%s %d row%s, but more follows: an extra row, or a second case?",
                     gf_authority(&stream->grid->rows), stream->header.rows,
                     gf_plural((uint64_t)stream->header.rows));
}

/* Hands over as many rows as lie ready, if they are clean. Returns how many. */
static size_t take_clean_rows(gf_stream *stream, gf_row_taker *take, void *context, size_t most) {
    size_t line = (size_t)stream->header.columns + 1;
    size_t ready = 0;
    const char *text = gf_lines_peek(stream->lines, &ready);
    size_t rows = gf_shorter(gf_shorter(ready / line, most),
                             (size_t)(stream->header.rows - stream->rows_read));
    if (rows == 0 || *stream->at || stream->from_url || text[line - 1] != '\n' ||
        !take(context, text, rows))
        return 0;
    stream->at = "";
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
        ok = gf_read_row(stream, row.cells);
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

static bool is_a_game(const gf_case *c, const gf_stream *stream) {
    const gf_simulation *sim = stream->domain->sim;
    size_t move = 0;
    const char *why = sim->refuse ? sim->refuse(c, &move) : NULL;
    return !why ||
           gf_fail(stream->error, "%s:%zu:1: %s", stream->lines->name,
                   move < stream->line_count ? stream->line_ends[move] : stream->lines->number,
                   why);
}

bool gf_read_case(gf_case *c, gf_lines *lines, const gf_domain *domain, gf_error *error) {
    gf_stream stream;
    bool ok = begin(&stream, lines, domain, error);
    if (ok && stream.from_url)
        gf_case_copy(c, &stream.header);
    if (ok && stream.from_url && domain->layout.moves)
        gf_follow_moves(c, domain);
    ok = ok && (stream.from_url || read_sections(c, &stream, false)) && is_a_game(c, &stream) &&
         read_end(&stream);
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
    gf_lines lines;
    gf_stream stream;
    gf_lines_of_memory(&lines, "", gf_string(start), start->size);
    if (domain->layout.is_shape && domain->layout.moves) { /* its start may be any grid's */
        GF_AUTO(gf_case) c = {0};
        bool is_whole = gf_read_case(&c, &lines, domain, GF_UNHEEDED);
        gf_lines_close(&lines);
        return is_whole;
    }
    bool alike = gf_stream_open(&stream, &lines, domain, GF_UNHEEDED);
    /* A header says enough, and its first row may be longer than what was kept. */
    if (alike && domain->layout.variable_count == 0) {
        void *cells = gf_alloc((size_t)stream.header.columns * sizeof(gf_bits));
        alike = gf_read_row(&stream, cells);
        free(cells);
    }
    gf_stream_close(&stream);
    gf_lines_close(&lines);
    return alike;
}
