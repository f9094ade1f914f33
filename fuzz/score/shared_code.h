/* A fault in code that both sides run would be on both sides, so no run could catch it. */
#ifndef GRIDFUZZ_SHARED_CODE_H
#define GRIDFUZZ_SHARED_CODE_H

#include "score/plan.h"

/* Clears `is_wanted` for the edits of such code. */
bool gf_leave_out_shared_code(gf_scoring *scoring, gf_error *error);

#endif
