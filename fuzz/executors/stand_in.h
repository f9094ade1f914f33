/* What takes the place of a reference that is missing. It has no answers, but for one that was
 * pinned beside the current input. */
#ifndef GRIDFUZZ_STAND_IN_H
#define GRIDFUZZ_STAND_IN_H

#include "compare/executor.h"

typedef struct {
    const char *remarks;
    bool has_properties; /* the subject may have; the caller may set it */
    bool has_remarked;
    gf_name name;
    gf_case pinned_case;
    gf_text pinned_answer;
} gf_stand_in;

gf_executor gf_stand_in_executor(gf_stand_in *stand_in, const char *remarks);
/* From now on it gives this answer, from the file of this name, to this case, and fails on others.
 * With a NULL answer it has none again. */
void gf_stand_in_pin(gf_executor *subject, const char *name, const gf_case *c,
                     const gf_text *answer);
void gf_stand_in_free(gf_stand_in *stand_in);

#endif
