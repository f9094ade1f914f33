/* A sanitizer's report costs several times what a fork does. So in a worker's loop, only the first
 * death with each stack gets one. */
#ifndef GRIDFUZZ_KNOWN_DEATHS_H
#define GRIDFUZZ_KNOWN_DEATHS_H

#include "loop/worker_block.h"

void gf_watch_deaths(gf_worker_block *block);

#endif
