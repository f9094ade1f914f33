/* Tsu with AVX2. */
#include "puyo/x86.h"

#define RESOLVE_MANY gf_tsu_many_avx2

#include "one.h"
#include "placements.h"
#include "search.h"

const gf_tsu_kernels gf_tsu_avx2 = {placements, resolve, expand, probe};
