/* Tsu on any CPU. */
#include "puyo/portable.h"

#define RESOLVE_MANY gf_tsu_many_portable

#include "one.h"
#include "placements.h"
#include "search.h"

const gf_tsu_kernels gf_tsu_portable = {placements, resolve, expand, probe};
