/* Makes a build in which any one of the edits can be made, out of the LLVM text that clang gives
 * for unoptimized C or C++. It computes each variant beside the original, and the runtime picks
 * one. */
#ifndef GRIDFUZZ_IR_EDITS_H
#define GRIDFUZZ_IR_EDITS_H

#include "support/base.h"

/* `list` gets them as edits.h has them. */
gf_text gf_add_edits(gf_text *list, const gf_text *ir, const gf_list *users_files);

#endif
