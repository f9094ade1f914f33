/* What a model keeps of the heap. Without ASan's runtime in this process, nothing is known. */
#ifndef GRIDFUZZ_HEAP_H
#define GRIDFUZZ_HEAP_H

#include <stdbool.h>
#include <stdint.h>

/* Blocks that were allocated since the first call, less those that were freed. */
int64_t gf_blocks_held(void);

/* Whether blocks that this thread allocates from now on can be reported as lost. */
void gf_watch_for_lost_blocks(bool watches);
/* If there are any, LeakSanitizer reports them. */
bool gf_has_lost_blocks(void);

#endif
