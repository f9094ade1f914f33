/* Tsu with NEON. */
#include "puyo/neon.h"

#define RESOLVE_MANY gf_tsu_many_neon

#include "one.h"
#include "placements.h"
#include "search.h"

const gf_tsu_kernels gf_tsu_neon = {placements, resolve, expand, probe};
