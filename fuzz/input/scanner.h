/* People's text, line by line and token by token, with errors that name the place. */
#ifndef GRIDFUZZ_SCANNER_H
#define GRIDFUZZ_SCANNER_H

#include "input/domain.h"
#include "support/lines.h"

enum { GF_LONGEST_QUOTE = 24 };

struct gf_stream {
    gf_lines *lines;
    const gf_domain *domain;
    gf_error *error;
    bool has_failed;
    const char *at;            /* what is left of the current line */
    const gf_grid_rules *grid; /* whose cells are no gaps */
    gf_case header;            /* the header and the size; cells only if a link gave them */
    int rows_read;
    size_t title_at;               /* the last line that was passed over as a title, or 0 */
    size_t *line_ends, line_count; /* the lines on which the grid and then each move ended */
    bool from_url;
    int output; /* where gf_stream_write writes */
};

static inline void gf_note_line_end(gf_stream *stream) {
    if (stream->domain->sim->refuse)
        *GF_APPEND(stream->line_ends, stream->line_count) = stream->lines->number;
}

/* Fails at a place in the current line, or with NULL, past the last. */
void gf_blame(gf_stream *stream, const char *at, const char *format, ...) GF_PRINTF(3);
#define gf_refuse(stream, at, ...) (gf_blame(stream, at, __VA_ARGS__), false)

static inline int gf_quoted(size_t size) {
    return (int)gf_shorter(size, GF_LONGEST_QUOTE);
}

/* Where a size comes from, for messages. */
static inline const char *gf_authority(const gf_side *side) {
    return side->header == GF_NONE ? "there must be" : "the header says";
}

/* Moves on to a line that holds something, unless this one still does. At the end of the input,
 * `at` is empty. */
bool gf_scan_to_content(gf_stream *stream);
size_t gf_token_size(const gf_stream *stream, const char *at);
/* Passes over `size` bytes and the gaps after them. */
void gf_scan_past(gf_stream *stream, size_t size);

#endif
