/* A campaign as a whole, read from its folder: every machine's counts, and the findings. It changes
 * nothing there, and reads no stored case. */
#ifndef GRIDFUZZ_SUMMARY_H
#define GRIDFUZZ_SUMMARY_H

#include "host/json.h"

/* The object that `status --json` prints. `targets` picks some, or is NULL for all. */
json_t *gf_summarize(const char *dir, const gf_list *targets, gf_error *error);

/* Writes DIR/report.html, of all targets. */
bool gf_write_report(const char *dir, gf_error *error);

/* Adds another campaign's machines, cases and findings to this one. Twice is the same as once. */
bool gf_merge_campaign(const char *dir, const char *other, gf_error *error);

#endif
