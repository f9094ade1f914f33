/* Puyo with AVX-512. */
#include "x86.h"

#include "chain.h"
#include "text.h"

const gf_puyo_kernels gf_puyo_avx512 = {parse, print, step, chain};
