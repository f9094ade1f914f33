/* Code in a subject's build that is not the subject's own. Each function clears `is_wanted` for its
 * edits. */
#ifndef GRIDFUZZ_FOREIGN_CODE_H
#define GRIDFUZZ_FOREIGN_CODE_H

#include "score/plan.h"

/* A fault in code that both sides run would be on both sides, so no run could catch it. */
bool gf_leave_out_shared_code(gf_scoring *scoring, gf_error *error);

/* A program's own implementations are built as one, whichever of its simulations is scored. */
bool gf_leave_out_other_simulations(gf_scoring *scoring, gf_error *error);

#endif
