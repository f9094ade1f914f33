/* As much of a text as fits in a message. */
#ifndef GRIDFUZZ_EXCERPT_H
#define GRIDFUZZ_EXCERPT_H

#include "compare/executor.h"

gf_name gf_excerpt(const gf_text *text);
/* The last line that a run wrote, on standard error for choice; or else how it ended. */
gf_name gf_last_words(const gf_result *result);

#endif
