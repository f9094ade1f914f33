/* Cases inside the judge's limits, with their answers. */
#ifndef GRIDFUZZ_GEN_H
#define GRIDFUZZ_GEN_H

#include "executors/config.h"

typedef struct {
    uint64_t seed;
    int64_t count;
    int64_t chains;  /* how many steps each case takes, or -1 for any */
    const char *out; /* the folder for NAME.in and NAME.out; without one, cases go to `stream` */
    FILE *stream;
} gf_gen_plan;

bool gf_gen(gf_config *config, const gf_gen_plan *plan, gf_error *error);

#endif
