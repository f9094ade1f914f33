/* Puyo on any CPU. */
#include "portable.h"

#include "chain.h"
#include "text.h"

const gf_puyo_kernels gf_puyo_portable = {parse, print, step, chain, gf_puyo_batch_portable};
