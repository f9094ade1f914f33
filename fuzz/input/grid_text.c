/* A grid's rows: written, decoded from any bytes, and read as people paste them. */
#include "input/grid.h"
#include "input/scanner.h"
#include "support/escape.h"

#include <ctype.h>
#include <inttypes.h>

void gf_write_grid(gf_text *text, const gf_grid_rules *grid, const gf_case *c) {
    if (!*grid->separator) {
        gf_text_grid(text, c, grid->symbols);
        return;
    }
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            gf_text_cell(text, grid, *gf_at(c, row, column));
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
        int cell = gf_cell_of(grid, token, size);
        c->cells[filled++] =
            (gf_cell)(cell != GF_NO_CELL ? cell : (int)(gf_hash(token, size) % grid->values));
    }
    return at;
}

void gf_decode_grid(gf_case *c, const gf_grid_rules *grid, const char **at, const char *end) {
    *at = (*grid->separator ? decode_tokens : decode_bytes)(c, grid, *at, end);
}

static int cell_in_either_case(const gf_grid_rules *grid, const char *at, size_t size) {
    if (!grid->one_byte_cells || size > 1)
        return gf_cell_of(grid, at, size);
    unsigned char byte = (unsigned char)*at;
    return grid->cell_of[grid->cell_of[byte] != GF_NO_CELL ? byte : toupper(byte)];
}

static bool refuse_cell(gf_stream *stream, const char *at, size_t size) {
    const gf_grid_rules *grid = stream->grid;
    gf_text message = {0};
    gf_text_puts(&message, "'");
    gf_escape_plain(&message, at, (size_t)gf_quoted(size));
    gf_text_puts(&message, "' is not a cell; expected ");
    if (grid->cells)
        gf_text_puts(&message, "one of");
    else
        gf_text_printf(&message, "%" PRId64 " to %" PRId64, grid->cell_min,
                       grid->cell_min + grid->values - 1);
    for (const char *const *cell = grid->cells; cell && *cell; cell++)
        gf_text_printf(&message, " %s", *cell);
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

bool gf_read_row(gf_stream *stream, gf_cell *cells) {
    const gf_grid_rules *grid = stream->grid;
    int columns = stream->header.columns;
    if (stream->from_url) {
        memcpy(cells, gf_at(&stream->header, stream->rows_read++, 0), columns * sizeof *cells);
        return true;
    }
    if (!gf_scan_to_content(stream))
        return false;
    const char *at = stream->at;
    if (!*at)
        return refuse_missing_row(stream);
    const char *excess = NULL;
    int count = 0;
    for (; *at; count++) {
        size_t size = *grid->separator ? gf_token_size(stream, at)
                                       : (size_t)gf_max(1, (int64_t)gf_printable_size(at, 4));
        int cell = cell_in_either_case(grid, at, size);
        if (cell == GF_NO_CELL)
            return refuse_cell(stream, at, size);
        if (count < columns)
            cells[count] = (gf_cell)cell;
        else if (!excess)
            excess = at;
        gf_scan_past(stream, size);
        at = stream->at;
    }
    stream->rows_read++;
    return count == columns ||
           gf_refuse(stream, excess ? excess : at, "row %d has %d cell%s, but %s %d",
                     stream->rows_read, count, gf_plural((uint64_t)count),
                     gf_authority(&grid->columns), columns);
}
