/* The sanitizers' variables for each kind of child. */
#ifndef GRIDFUZZ_SANITIZERS_H
#define GRIDFUZZ_SANITIZERS_H

#include "compare/subject.h"

void gf_sanitize_subject(gf_list *environment, gf_run_mode mode);
void gf_sanitize_engine(gf_list *environment);

#endif
