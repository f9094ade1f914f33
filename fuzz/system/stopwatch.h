/* The one measure of how long code has run. Waiting for a core does not count, nor does being
 * stopped together with us, so a busy or a sleeping machine makes no hang. */
#ifndef GRIDFUZZ_STOPWATCH_H
#define GRIDFUZZ_STOPWATCH_H

#include "system/process.h"
#include "system/usage.h"

/* Code may sleep this many times as long as it may compute. */
enum { GF_SLEEP_BACKSTOP = 3 };

/* It starts as zeros, and counts from its first reading. */
typedef struct {
    double wall, cpu, asleep;
    double last_cpu, last_time;
    double stopped; /* since it last ran */
    bool has_reading;
    bool is_cut_off; /* by the run's deadline, and not by a time-out */
} gf_stopwatch;

void gf_stopwatch_read(gf_stopwatch *watch, gf_usage usage, double now);

/* What is held to a time-out: CPU time, and a share of the time asleep. Threads that run side by
 * side count once. */
double gf_charged_seconds(const gf_stopwatch *watch);
/* What it would have taken on a quiet machine. */
double gf_own_seconds(const gf_stopwatch *watch);

/* After this time by gf_now, no single run is waited for beyond the grace. */
void gf_set_run_deadline(double deadline);
static const double gf_grace_seconds = 2.5;

/* Whether that has happened in this process, since the deadline was set. */
bool gf_has_cut_off_a_run(void);

/* Whether to stop waiting for a run that may take `seconds`. */
bool gf_is_overdue(gf_stopwatch *watch, double seconds);

/* Waits a moment for `descriptor` to become readable. If it does not, it takes a reading of
 * `process`, so a quick run costs no reading at all. */
bool gf_stopwatch_wait(gf_stopwatch *watch, const gf_process *process, int descriptor);

#endif
