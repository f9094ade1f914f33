/* A failure, told for a person at a terminal. */
#ifndef GRIDFUZZ_FAILURE_TEXT_H
#define GRIDFUZZ_FAILURE_TEXT_H

#include "explain/explanation.h"

/* `case_file` holds the failing case, for the commands that are printed; or is NULL. */
void gf_add_explanation(gf_text *out, const gf_explanation *explanation, const char *case_file,
                        bool colour);

#endif
