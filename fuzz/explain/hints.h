/* The lines that a failure points at. */
#ifndef GRIDFUZZ_SUSPECTS_H
#define GRIDFUZZ_SUSPECTS_H

#include "executors/executor_set.h"
#include "store/finding.h"

/* Runs the subject on cases near the verdict's, for a few seconds at most. */
void gf_find_leads(gf_leads *leads, const gf_subject_set *set, const gf_verdict *verdict);

#endif
