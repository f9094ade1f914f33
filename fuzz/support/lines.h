/* Lines of text as people save it: any line end, a BOM, UTF-16, non-breaking spaces. Memory stays
 * bounded, whatever comes in. */
#ifndef GRIDFUZZ_LINES_H
#define GRIDFUZZ_LINES_H

#include "support/base.h"

typedef enum { GF_UNDECIDED, GF_UTF8, GF_UTF16_LITTLE, GF_UTF16_BIG } gf_encoding;

typedef struct {
    const char *name;
    size_t number; /* of the last line taken, from 1 */
    gf_text line;  /* that line, without its end */
    gf_text head;  /* the first few kilobytes, for guessing what a refused input is */

    int descriptor; /* -1 when reading memory */
    const char *memory;
    size_t memory_size;
    gf_encoding encoding;
    gf_text raw, buffer;
    size_t at;
    bool ended;
} gf_lines;

typedef enum { GF_LINE, GF_NO_MORE_LINES, GF_BAD_LINE } gf_line_status;

/* NULL or "-" is standard input. */
bool gf_lines_open(gf_lines *lines, const char *path, gf_error *error);
void gf_lines_of_memory(gf_lines *lines, const char *name, const char *data, size_t size);
void gf_lines_close(gf_lines *lines);

gf_line_status gf_lines_next(gf_lines *lines, gf_error *error);

/* For fast paths: the bytes that are ready, untouched, and passing over some as whole lines. */
const char *gf_lines_peek(const gf_lines *lines, size_t *size);
void gf_lines_skip(gf_lines *lines, size_t size, size_t count);

/* A Markdown code fence. */
bool gf_is_fence(const char *line);

/* A whole file as clean lines, with its code fences blanked, up to `most` bytes. */
bool gf_read_clean_text(gf_text *text, const char *path, size_t most, gf_error *error);

#endif
