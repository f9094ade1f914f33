/* Keeping users' text as text, wherever it is shown. */
#ifndef GRIDFUZZ_ESCAPE_H
#define GRIDFUZZ_ESCAPE_H

#include "support/base.h"

/* The length of the printable UTF-8 character at the start of `data`, or 0 if there is none. */
size_t gf_printable_size(const char *data, size_t size);

/* Valid UTF-8 with no control but newline and tab; any other byte becomes \xNN. */
void gf_escape_plain(gf_text *out, const char *data, size_t size);
void gf_escape_xml(gf_text *out, const char *data, size_t size);
/* One word of a POSIX shell command. */
void gf_escape_shell(gf_text *out, const char *word);

/* The one way to print what may hold a user's text. Unless the stream is a terminal, it may be a CI
 * log, so what a runner would take for a command is broken up. */
void gf_print_inert(FILE *stream, const gf_text *text);
/* A line on standard error, escaped and inert. */
void gf_warn(const char *format, ...) GF_PRINTF(1);

#endif
