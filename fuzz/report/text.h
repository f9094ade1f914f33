/* Results in words. gf_report_text prints a whole run; these are its parts. */
#ifndef GRIDFUZZ_REPORT_TEXT_H
#define GRIDFUZZ_REPORT_TEXT_H

#include "report/run.h"

/* `check` prints each simulation's result as it comes. */
void gf_print_check_result(const gf_run *run, const gf_check_result *result);
void gf_add_check_ending(gf_text *out, const gf_run *run);

void gf_add_campaign(gf_text *out, const gf_run *run);
/* A line per group: how many situations were reached, and which were missed. */
void gf_add_situation_table(gf_text *out, const gf_situation_counts *counts);

/* `case_file` holds the failing case, or is NULL. */
void gf_add_reproduction(gf_text *out, const gf_reproduction *r, const char *case_file);

#endif
