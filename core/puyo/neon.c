/* Puyo with NEON. */
#include "neon.h"

#include "chain.h"
#include "text.h"

const gf_puyo_kernels gf_puyo_neon = {parse, print, step, chain, gf_puyo_batch_neon};
