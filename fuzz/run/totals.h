/* What decides a command's exit code. */
#ifndef GRIDFUZZ_TOTALS_H
#define GRIDFUZZ_TOTALS_H

#include "support/base.h"

typedef struct {
    int64_t cases;
    size_t findings;
} gf_totals;

/* Testing nothing is no pass. */
static inline int gf_exit_code(gf_totals totals, gf_error *error) {
    if (totals.findings > 0)
        return GF_EXIT_FINDINGS;
    if (totals.cases > 0)
        return GF_EXIT_CLEAN;
    gf_set_error(error, "no case was tested");
    return GF_EXIT_TROUBLE;
}

#endif
