/* The cases of a run that have shown something new. Its lines are counted on them afterwards. */
#ifndef GRIDFUZZ_KEPT_CASES_H
#define GRIDFUZZ_KEPT_CASES_H

#include "executors/executor_set.h"

bool gf_can_count_lines(const gf_code *code);
gf_path gf_kept_folder(const gf_config *config);
bool gf_keep_case(const gf_executor_set *set, const gf_case *c, gf_error *error);

#endif
