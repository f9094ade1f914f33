/* Puyo with AVX-512. */
#include "avx512.h"

#include "chain.h"
#include "text.h"

const gf_puyo_kernels gf_puyo_avx512 = {parse, print, step, chain, gf_puyo_batch_avx512};
