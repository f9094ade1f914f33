/* The terminal, or a log. Results go to standard output; progress and errors to standard error. */
#ifndef GRIDFUZZ_TERMINAL_H
#define GRIDFUZZ_TERMINAL_H

#include "support/base.h"

bool gf_use_colour(FILE *stream);
void gf_print_text(const gf_text *text);
void gf_print_error(const char *message);

/* On a terminal, redraws these lines in place. In a log, prints the first now and then. */
void gf_show_progress(const char *lines);
void gf_clear_progress(void);

#endif
