/* The stack in a sanitizer's report. */
#ifndef GRIDFUZZ_STACK_H
#define GRIDFUZZ_STACK_H

#include "support/span.h"

/* `site` gets the top functions that are the user's or, if the frames have no names, their offsets.
 * `place` gets " in FUNCTION (FILE:LINE)", where that is known. */
void gf_read_stack(gf_text *site, gf_text *place, const char *report);

/* Of the offsets of all its frames, which are the same in every process. 0 if it has none. */
uint64_t gf_hash_stack(const char *report);
/* The first run of lines in a log that are frames: a sanitizer's, Python's or Java's. */
gf_span gf_find_frames(const gf_text *log);
/* Without the libraries' frames above the user's, and the harness's below them. */
gf_text gf_with_users_frames(const gf_text *log);

#endif
