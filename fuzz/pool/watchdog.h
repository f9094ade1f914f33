/* Times what a worker is stuck on. It is told the time, so it can be tested without waiting. */
#ifndef GRIDFUZZ_WATCHDOG_H
#define GRIDFUZZ_WATCHDOG_H

#include "system/stopwatch.h"

/* It starts as zeros. */
typedef struct {
    uint64_t mark;
    gf_stopwatch stall; /* since the mark last changed */
    double longest;     /* of the stalls that have ended */
} gf_watchdog;

/* `mark` is any number that changes as the worker gets on. Only if it has not is a reading of the
 * stall worth its cost, and then this returns true. */
bool gf_watchdog_sees_stall(gf_watchdog *watchdog, uint64_t mark);

/* The time-out of a large case may be longer than a whole run. Whether one that the run's end cuts
 * off has taken far longer than any other, though it is `growth` times as large as those. */
bool gf_looks_like_a_hang(double seconds, double longest_other, double growth);

typedef enum { GF_MEMORY_IS_FINE, GF_MEMORY_HAS_GROWN, GF_MEMORY_IS_SPENT } gf_memory_state;

/* Of a process that several sides share, by how much it has grown. It is renewed well before the
 * limit, so that no side is charged for what another has left behind. */
gf_memory_state gf_judge_memory(int64_t growth, int64_t limit);

#endif
