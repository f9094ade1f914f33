/* People's reader. It takes a case however it was pasted, and explains what it refuses. */
#ifndef GRIDFUZZ_READER_H
#define GRIDFUZZ_READER_H

#include "input/scanner.h"

/* Reads up to a shape's first row. Call gf_stream_close whatever it returns. */
bool gf_stream_open(gf_stream *stream, gf_lines *lines, const gf_domain *domain, gf_error *error);
void gf_stream_close(gf_stream *stream);

bool gf_read_case(gf_case *c, gf_lines *lines, const gf_domain *domain, gf_error *error);
bool gf_read_case_file(gf_case *c, const char *path, const gf_domain *domain, gf_error *error);

/* Whether the text begins as this domain's cases do, up to the end of its first row. */
bool gf_looks_like(const gf_domain *domain, const gf_text *start);

/* Whether a line is a heading or a comment rather than data made of `is_data` bytes. */
bool gf_is_title(const char *line, const bool is_data[256]);

#endif
