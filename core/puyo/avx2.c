/* Puyo with AVX2. */
#include "x86.h"

#include "chain.h"
#include "text.h"

const gf_puyo_kernels gf_puyo_avx2 = {parse, print, step, chain, gf_puyo_batch_avx2};
