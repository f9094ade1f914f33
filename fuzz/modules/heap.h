/* What a model keeps of the heap. Without ASan's runtime in this process, nothing is known. */
#ifndef GRIDFUZZ_HEAP_H
#define GRIDFUZZ_HEAP_H

#include "compare/executor.h"

/* Blocks that were allocated since the first call, less those that were freed. */
int64_t gf_blocks_held(void);

/* Whether blocks that this thread allocates from now on can be reported as lost. */
void gf_watch_for_lost_blocks(bool watches);
/* As an executor's `seek_lost_memory`, for one that runs in this process. LeakSanitizer reports
 * what is lost. No block may have been watched so far. */
void gf_seek_lost_memory(gf_executor *executor, gf_result *result, const gf_case *c);

#endif
