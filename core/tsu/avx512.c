/* Tsu with AVX-512. */
#include "puyo/avx512.h"

#define RESOLVE_MANY gf_tsu_many_avx512

#include "one.h"
#include "placements.h"
#include "search.h"

const gf_tsu_kernels gf_tsu_avx512 = {placements, resolve, expand, probe};
