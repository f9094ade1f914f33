/* A grid's rows: written, decoded from any bytes, and read as people paste them. */
#include "input/grid.h"
#include "input/scanner.h"
#include "support/escape.h"

#include <ctype.h>

void gf_write_grid(gf_text *text, const gf_grid_rules *grid, const gf_case *c) {
    if (!*grid->separator) {
        gf_text_grid(text, c, grid->symbols);
        return;
    }
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            gf_text_cell(text, grid, gf_cell_at(c, gf_index_of(c, row, column)));
            gf_text_puts(text, column + 1 < c->columns ? grid->separator : "\n");
        }
    }
}

static const char *decode_bytes(gf_case *c, const gf_grid_rules *grid, const char *at,
                                const char *end) {
    for (gf_cell *cell = c->cells, *last = cell + gf_area(c); at < end && cell < last; at++) {
        unsigned char byte = (unsigned char)*at;
        if (grid->cell_of[byte] != GF_NO_CELL)
            *cell++ = (gf_cell)grid->cell_of[byte];
        else if (byte != '\n')
            *cell++ = (gf_cell)(byte % grid->values);
    }
    return at;
}

static const char *decode_tokens(gf_case *c, const gf_grid_rules *grid, const char *at,
                                 const char *end) {
    for (size_t filled = 0; at < end && filled < gf_area(c);) {
        const char *token = at;
        while (at < end && *at != '\n' && !strchr(grid->separator, *at))
            at++;
        size_t size = (size_t)(at - token);
        at += at < end;
        if (size == 0)
            continue;
        gf_bits cell = 0;
        if (!gf_parse_cell(&cell, grid, token, size))
            cell = gf_holds_codes(grid) ? gf_hash(token, size) % (uint64_t)grid->values
                                        : gf_hash(token, size);
        gf_set_cell(c, filled++, cell);
    }
    return at;
}

void gf_decode_grid(gf_case *c, const gf_grid_rules *grid, const char **at, const char *end) {
    *at = (*grid->separator ? decode_tokens : decode_bytes)(c, grid, *at, end);
}

static bool parse_in_either_case(gf_bits *cell, const gf_grid_rules *grid, const char *at,
                                 size_t size) {
    if (!grid->one_byte_cells || size > 1)
        return gf_parse_cell(cell, grid, at, size);
    unsigned char byte = (unsigned char)*at;
    int code = grid->cell_of[grid->cell_of[byte] != GF_NO_CELL ? byte : toupper(byte)];
    *cell = (gf_bits)code;
    return code != GF_NO_CELL;
}

static bool refuse_cell(gf_stream *stream, const char *at, size_t size) {
    const gf_grid_rules *grid = stream->grid;
    gf_text message = {0};
    gf_text_puts(&message, "'");
    gf_escape_plain(&message, at, (size_t)gf_quoted(size));
    gf_text_puts(&message, "' is not a cell; expected ");
    gf_text_cells(&message, grid);
    if (*at == '0' && stream->grid->cell_of['O'] != GF_NO_CELL)
        gf_text_puts(&message, " (this is the digit zero, not the letter O)");
    gf_blame(stream, at, "%s", message.data);
    gf_text_free(&message);
    return false;
}

static bool refuse_missing_row(gf_stream *stream) {
    char note[64] = "";
    if (stream->title_at > 0 && stream->domain->layout.variable_count == 0)
        gf_format(note, sizeof note, " (line %zu was taken for a title)", stream->title_at);
    return gf_refuse(stream, NULL, "the input ends after %d row%s, but %s %d%s", stream->rows_read,
                     gf_plural((uint64_t)stream->rows_read), gf_authority(&stream->grid->rows),
                     stream->header.rows, note);
}

/* Adds the cells of the stream's line to `count`. `excess` is the first that the row has no room
 * for. */
static bool read_line(int *count, const char **excess, gf_stream *stream, void *cells) {
    const gf_grid_rules *grid = stream->grid;
    for (const char *at; *(at = stream->at); ++*count) {
        size_t size = *grid->separator ? gf_token_size(stream, at)
                                       : (size_t)gf_max(1, (int64_t)gf_printable_size(at, 4));
        gf_bits cell = 0;
        if (!parse_in_either_case(&cell, grid, at, size))
            return refuse_cell(stream, at, size);
        if (*count < stream->header.columns)
            gf_store(cells, grid->range.element, (size_t)*count, cell);
        else if (!*excess)
            *excess = at;
        gf_scan_past(stream, size);
    }
    return true;
}

/* A row of numbers may be folded. If it does not come out even, the error for its first line
 * stands. */
static bool read_folded_lines(gf_stream *stream, void *cells, int count) {
    gf_error of_first_line = *stream->error;
    const char *excess = NULL;
    while (count < stream->header.columns && gf_scan_to_content(stream) && *stream->at &&
           read_line(&count, &excess, stream, cells))
        continue;
    *stream->error = of_first_line;
    stream->has_failed = count != stream->header.columns || *stream->at;
    return !stream->has_failed;
}

bool gf_read_row(gf_stream *stream, void *cells) {
    int columns = stream->header.columns;
    const char *excess = NULL;
    int count = 0;
    if (stream->from_url) {
        memcpy(cells, gf_at(&stream->header, stream->rows_read++, 0), columns * sizeof(gf_cell));
        return true;
    }
    if (!gf_scan_to_content(stream))
        return false;
    if (!*stream->at)
        return refuse_missing_row(stream);
    if (!read_line(&count, &excess, stream, cells))
        return false;
    stream->rows_read++;
    if (count == columns)
        return true;
    gf_blame(stream, excess ? excess : stream->at, "row %d has %d cell%s, but %s %d",
             stream->rows_read, count, gf_plural((uint64_t)count),
             gf_authority(&stream->grid->columns), columns);
    return !gf_holds_codes(stream->grid) && read_folded_lines(stream, cells, count);
}
