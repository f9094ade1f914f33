/* A campaign as a whole, read from its folder: every machine's counts, and the findings. Reading it
 * changes nothing there, and reads no stored case. */
#ifndef GRIDFUZZ_SUMMARY_H
#define GRIDFUZZ_SUMMARY_H

#include "store/finding_folder.h"
#include "store/machine.h"

typedef struct {
    gf_name name;
    bool running;
    int64_t cases, imported, updated;
    double seconds;
} gf_machine_row;

typedef struct {
    const gf_target_counts *target;
    const gf_worker_counts *counts;
} gf_worker_row;

typedef struct {
    int64_t cases;
    double overhead_cpu_seconds;
    gf_machine_row *machines;
    size_t machine_count;
    gf_targets targets;     /* summed over the machines */
    gf_worker_row *workers; /* those of the targets, sorted */
    size_t worker_count;
    gf_findings open, fixed, obsolete, ignored;
    gf_list damaged; /* a message for each file that could not be read */
} gf_summary;

/* The part of a campaign that one run answers for. */
typedef struct {
    const gf_config *configs;
    size_t config_count;
    const gf_list *untested; /* the ids of their findings that it could not try */
} gf_summary_filter;

/* `filter` may be NULL. A failure that awaits triage counts as open once its run has ended. */
bool gf_summarize(gf_summary *summary, const char *dir, const gf_summary_filter *filter,
                  gf_error *error);
bool gf_has_campaign(const char *dir);
void gf_summary_free(gf_summary *summary);

#endif
