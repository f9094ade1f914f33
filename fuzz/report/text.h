/* Results in words. gf_report_text prints a whole run; these are its parts. */
#ifndef GRIDFUZZ_REPORT_TEXT_H
#define GRIDFUZZ_REPORT_TEXT_H

#include "report/run.h"

/* `check` prints each simulation's result as it comes: this prints the last so far. */
void gf_print_check_result(const gf_run *run);
void gf_add_check_ending(gf_text *out, const gf_run *run);

void gf_add_score(gf_text *out, const gf_run *run);
void gf_add_campaign(gf_text *out, const gf_run *run);
/* A finding in three lines. */
void gf_add_brief(gf_text *out, const gf_brief *brief);
/* How large its cases were and how they were built, if `in_full`; and what it forgave. */
void gf_add_tested_text(gf_text *out, const gf_tested *tested, bool in_full);
void gf_warn_of_few_cases(gf_text *out, int64_t cases);
void gf_add_agreement(gf_text *out, const char *agreement);
void gf_add_all_not_run(gf_text *out, const gf_tested_list *list);
/* A line per group: how many situations were reached, and which were missed. */
void gf_add_situation_table(gf_text *out, const gf_situation_counts *counts);

/* `case_file` holds the failing case, or is NULL. */
void gf_add_reproduction(gf_text *out, const gf_reproduction *r, const char *case_file);

#endif
