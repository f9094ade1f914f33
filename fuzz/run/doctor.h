/* What this machine can run, and what would mend each lack. */
#ifndef GRIDFUZZ_DOCTOR_H
#define GRIDFUZZ_DOCTOR_H

#include "support/base.h"

typedef struct {
    struct gf_ability {
        gf_name group, name;
        bool is_there;
        gf_error lack; /* why not, and the line that mends it */
    } * items;
    size_t count;
} gf_abilities;

bool gf_find_abilities(gf_abilities *abilities, gf_error *error);
void gf_abilities_free(gf_abilities *abilities);

#endif
