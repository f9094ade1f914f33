/* Which line gives its value to a name that another line uses, going by the text alone. */
#ifndef GRIDFUZZ_ASSIGNMENTS_H
#define GRIDFUZZ_ASSIGNMENTS_H

#include "support/span.h"

/* Takes the next identifier off the front of a line of C, C++ or Python. */
bool gf_next_name(gf_span *name, gf_span *line);
/* As in "name = ", "name += " or "name[i] = ". To set it to 0 does not count. */
bool gf_assigns(gf_span line, gf_span name);

#endif
