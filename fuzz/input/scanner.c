#include "input/scanner.h"

enum { MOST_SKIPPED_BYTES = 2 << 20 };

/* Columns count characters, as editors do. */
void gf_blame(gf_stream *stream, const char *at, const char *format, ...) {
    size_t column = 1;
    for (const char *byte = gf_string(&stream->lines->line); at && byte < at; byte++)
        column += (*byte & 0xC0) != 0x80;
    GF_AUTO(gf_text) cause = {0};
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(&cause, format, arguments);
    va_end(arguments);
    gf_set_error(stream->error, "%s:%zu:%zu: %s", stream->lines->name,
                 stream->lines->number + (at == NULL), column, gf_string(&cause));
    stream->has_failed = true;
}

static bool is_gap(const gf_stream *stream, char byte) {
    const gf_grid_rules *grid = stream->grid;
    bool is_cell = grid->one_byte_cells && grid->cell_of[(unsigned char)byte] != GF_NO_CELL;
    return byte == ' ' || byte == '\t' || ((byte == ',' || byte == ';') && !is_cell);
}

void gf_scan_past(gf_stream *stream, size_t size) {
    for (stream->at += size; is_gap(stream, *stream->at);)
        stream->at++;
}

size_t gf_token_size(const gf_stream *stream, const char *at) {
    size_t size = 0;
    while (at[size] && !is_gap(stream, at[size]))
        size++;
    return size;
}

bool gf_scan_to_content(gf_stream *stream) {
    bool backtick_is_cell = stream->grid->cell_of['`'] >= 0 || stream->grid->cell_of['~'] >= 0;
    for (size_t skipped = 0; !*stream->at; skipped += stream->lines->line.size + 1) {
        stream->at = "";
        gf_line_status status = gf_lines_next(stream->lines, stream->error);
        if (status != GF_LINE) {
            stream->has_failed = status == GF_BAD_LINE;
            return !stream->has_failed;
        }
        stream->at = gf_string(&stream->lines->line);
        gf_scan_past(stream, 0);
        if (*stream->at && (backtick_is_cell || !gf_is_fence(stream->at)))
            break;
        if (skipped > MOST_SKIPPED_BYTES)
            return gf_refuse(stream, stream->at, "2 MB of blank lines, and no grid in sight");
        stream->at = "";
    }
    return true;
}
