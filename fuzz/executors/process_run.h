/* One run of a user's program: fed a text in a copy of its snapshot, under limits. */
#ifndef GRIDFUZZ_PROCESS_RUN_H
#define GRIDFUZZ_PROCESS_RUN_H

#include "executors/sanitizers.h"
#include "executors/server.h"
#include "executors/workspace.h"

typedef struct {
    double seconds; /* 0 to go by the size of the case */
    int64_t memory, output;
    double time_limit; /* a judge's, for the build that ships; or 0 */
} gf_resource_limits;

static inline gf_time_rates gf_time_rates_under(gf_resource_limits limits, gf_time_rates usual) {
    return limits.seconds > 0 ? (gf_time_rates){.base = limits.seconds} : usual;
}

/* The first three are the caller's to set, and the rest starts as zeros. */
typedef struct {
    const gf_executable *build;
    gf_resource_limits resources;
    gf_workspace workspace;

    gf_text input;
    double seconds;                      /* that the next run may take */
    bool seeks_lost_memory, tells_stack; /* in a plain run */
    gf_reuse reuse;
    gf_server server;
    int streams[GF_MAX_DESCRIPTORS];
    size_t sizes[GF_MAX_DESCRIPTORS]; /* of the streams, as the last run left them */
    gf_report_folder reports;
    gf_run_counts *coverage; /* that the last warm run left, if its build counts any */
    gf_stopwatch watch;      /* of the last run */
    gf_exit exit;            /* of the last run */
    gf_text files;           /* that the last watched run opened; see runtime/protocol.h */
} gf_launcher;

typedef enum { GF_START_WARM, GF_START_PLAIN, GF_START_WATCHED } gf_start;

/* Replaces the result's answer, log and ending. A server that cannot start is given up for good,
 * and the run is a plain one. */
void gf_launcher_run(gf_launcher *launcher, gf_result *result, gf_start start);
/* Whether the last run took anything from its standard input. */
bool gf_launcher_read_input(const gf_launcher *launcher);
/* Of the last run, which gave `result`; 0 unless it ended by itself with another code. */
int gf_launcher_exit_code(const gf_launcher *launcher, const gf_result *result);
/* Sets the result's `lacks` if it ran out of a stack that this machine keeps small. */
void gf_name_low_stack_limit(const gf_launcher *launcher, gf_result *result);
void gf_launcher_free(gf_launcher *launcher);

#endif
