/* The comment at the top of a reproducer: what fails, and how to build it. */
#ifndef GRIDFUZZ_REPRODUCER_COMMAND_H
#define GRIDFUZZ_REPRODUCER_COMMAND_H

#include "compare/verdict.h"
#include "executors/build/code.h"

void gf_add_reproducer_comment(gf_text *out, const gf_code *code, const gf_verdict *verdict,
                               const char *file);

#endif
