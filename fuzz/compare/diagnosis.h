/* Words for how two answers differ, once answers.c has found that they do. */
#ifndef GRIDFUZZ_DIAGNOSIS_H
#define GRIDFUZZ_DIAGNOSIS_H

#include "compare/executor.h"

/* Of a solver's step, answer or route. In a pair, the reference's comes first. */
void gf_diagnose_part(gf_failure *difference, gf_span label, gf_span expected, gf_span actual);
void gf_diagnose_step(gf_failure *difference, const gf_span label[2], const gf_span lines[2]);

/* With a `reference_name`, it says what each printed, and calls neither wrong. */
void gf_diagnose_printed(gf_failure *difference, const char *reference_name,
                         const gf_result *expected, const gf_result *actual);

#endif
