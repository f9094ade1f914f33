/* A simulation's own implementations, run in a probe: a child built with one of the sanitizers or
 * with none. Whatever they do there, this process lives to report it. */
#ifndef GRIDFUZZ_PROBE_H
#define GRIDFUZZ_PROBE_H

#include "compare/executor.h"
#include "executors/sanitizers.h"
#include "executors/server.h"

typedef struct {
    const gf_simulation *sim;
    const char *build;
    double timeout;           /* 0 to go by the size of the case */
    gf_server server, unused; /* the second runs cases only in its forks */
    int log;
    gf_report_folder reports;
    gf_text request;
} gf_probe;

/* Sanitizers first, since their reports explain the most. */
extern const char *const gf_builds[3];

gf_path gf_probe_path(const char *build);

/* The reference, or the implementation that has this place in the list. The probe starts on
 * demand. */
gf_executor gf_probe_subject(gf_probe *probe, int id);
void gf_probe_close(gf_probe *probe);

#endif
