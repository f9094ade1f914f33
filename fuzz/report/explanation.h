/* A failed verdict, told for a person at a terminal. */
#ifndef GRIDFUZZ_EXPLANATION_H
#define GRIDFUZZ_EXPLANATION_H

#include "testing/triage.h"

/* `case_file` holds the verdict's case, for the commands that are printed; or is NULL. */
void gf_explain(gf_text *out, const gf_subject_set *set, const gf_verdict *verdict,
                const char *case_file, bool colour);

/* Appends "a, b and c". */
void gf_text_names(gf_text *out, const gf_list *names);

#endif
