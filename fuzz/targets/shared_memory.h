/* A campaign's shared memory, as a fuzz target and its mutator reach it. */
#ifndef GRIDFUZZ_SHARED_MEMORY_H
#define GRIDFUZZ_SHARED_MEMORY_H

#include "campaign/worker_shared.h"

/* `*shared` is NULL outside a campaign. */
bool gf_map_worker_shared(gf_worker_shared **shared, gf_error *error);

/* A model's target tries many cases for each input. One that shows something new reaches the engine
 * as the next mutant. Returns false if none waits. */
bool gf_take_discovery(gf_text *text, gf_worker_shared *shared);

/* It is dropped if the last one has not been taken. */
void gf_give_discovery(gf_worker_shared *shared, const gf_text *text);

#endif
