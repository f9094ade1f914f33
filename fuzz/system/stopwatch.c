#include "system/stopwatch.h"

#include <math.h>

static const double seconds_between_readings = 0.02;
/* After a longer gap, it is we who were stopped. */
static const double longest_gap = 0.5;
/* A scheduler stops a job's processes one by one. One that stays stopped while we run is asleep. */
static const double longest_stop = 1;

void gf_stopwatch_read(gf_stopwatch *watch, gf_usage usage, double now) {
    if (watch->has_reading) {
        double elapsed = fmin(now - watch->last_time, longest_gap);
        double computed = fmax(0, usage.cpu_seconds - watch->last_cpu);
        watch->wall += elapsed;
        watch->cpu += computed;
        watch->stopped = usage.activity == GF_STOPPED ? watch->stopped + elapsed : 0;
        if (usage.activity <= GF_ASLEEP || watch->stopped > longest_stop)
            watch->asleep += fmax(0, elapsed - computed);
    }
    watch->has_reading = true;
    watch->last_cpu = usage.cpu_seconds;
    watch->last_time = now;
}

double gf_charged_seconds(const gf_stopwatch *watch) {
    return fmin(watch->wall, watch->cpu + watch->asleep / GF_SLEEP_BACKSTOP);
}

double gf_own_seconds(const gf_stopwatch *watch) {
    return fmin(watch->wall, watch->cpu + watch->asleep);
}

static double run_deadline = GF_FOREVER;
static bool has_cut_off;

void gf_set_run_deadline(double deadline) {
    run_deadline = deadline;
    has_cut_off = false;
}

bool gf_has_cut_off_a_run(void) {
    return has_cut_off;
}

/* A run that is near its usual time-out gets to reach it. After one that was not, the rest get
 * only the time that a quick one needs. */
bool gf_is_overdue(gf_stopwatch *watch, double seconds) {
    double grace = has_cut_off ? gf_grace_seconds / 10 : gf_grace_seconds;
    if (gf_charged_seconds(watch) > seconds)
        return true;
    watch->is_cut_off = gf_own_seconds(watch) > grace && watch->last_time > run_deadline;
    has_cut_off |= watch->is_cut_off;
    return watch->is_cut_off;
}

bool gf_stopwatch_wait(gf_stopwatch *watch, const gf_process *process, int descriptor) {
    if (gf_wait_readable(descriptor, seconds_between_readings))
        return true;
    gf_stopwatch_read(watch, gf_usage_of(process->reaper), gf_now());
    return false;
}
