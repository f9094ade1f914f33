/* The stack in a sanitizer's report. */
#ifndef GRIDFUZZ_STACK_H
#define GRIDFUZZ_STACK_H

#include "support/span.h"

/* `site` gets the top functions that are the user's or, if the frames have no names, their offsets.
 * `place` gets " in FUNCTION (FILE:LINE)", where that is known. */
void gf_read_stack(gf_text *site, gf_text *place, const char *report);

#endif
