/* Makes the build that runtime/mutation.h describes, out of the LLVM text that clang gives for
 * unoptimized C or C++. There the two languages are one, and every operation has its line. */
#ifndef GRIDFUZZ_IR_POINTS_H
#define GRIDFUZZ_IR_POINTS_H

#include "support/base.h"

gf_text gf_add_mutation_points(const gf_text *ir, const gf_list *users_files);

#endif
