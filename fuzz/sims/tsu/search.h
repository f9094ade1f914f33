/* Expand and probe, as the reference answers them. */
#ifndef GRIDFUZZ_SIMS_TSU_SEARCH_H
#define GRIDFUZZ_SIMS_TSU_SEARCH_H

#include "record.h"

typedef struct {
    tsu_list children, trials;
} tsu_search;

/* `f` is at rest. The lists last until the next call. */
const tsu_search *tsu_search_from(const tsu_field *f, tsu_questions asked);

#endif
