/* The judge's input in, the judge's output out. */
#ifndef GRIDFUZZ_SOLVE_H
#define GRIDFUZZ_SOLVE_H

#include "executors/config.h"

typedef struct {
    const char *path;           /* NULL for standard input */
    const char *implementation; /* NULL for the fastest that runs here */
    bool traced;
    FILE *stream;
} gf_solve_plan;

bool gf_solve_file(gf_config *config, const gf_solve_plan *plan, gf_error *error);

#endif
