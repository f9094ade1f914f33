/* Adding a case to a regression corpus, with the reference's answer. */
#ifndef GRIDFUZZ_PROMOTE_H
#define GRIDFUZZ_PROMOTE_H

#include "executors/executor_set.h"
#include "store/corpus.h"

/* Writes NAME.out and then `path`, which is NAME.in. It refuses to replace a different case. */
bool gf_pin_case(const char *path, gf_executor_set *set, const gf_case *c, gf_error *error);

typedef struct {
    const char *path, *dir; /* as for gf_case_file_open */
    bool is_raw;
    const char *corpus, *name; /* NULL for the usual ones */
} gf_promotion;

bool gf_promote(gf_path *written, gf_config *config, const gf_promotion *promotion,
                gf_error *error);

#endif
