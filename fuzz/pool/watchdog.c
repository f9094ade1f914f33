#include "pool/watchdog.h"

#include <math.h>

bool gf_watchdog_sees_stall(gf_watchdog *watchdog, uint64_t mark) {
    if (mark == watchdog->mark)
        return true;
    watchdog->mark = mark;
    watchdog->longest = fmax(watchdog->longest, gf_own_seconds(&watchdog->stall));
    watchdog->stall = (gf_stopwatch){0};
    return false;
}

bool gf_looks_like_a_hang(double seconds, double longest_other, double growth) {
    const double least_seconds = 2, unseen = 0.02; /* a case as short as that makes no stall */
    growth = fmax(1, growth);
    return seconds >= least_seconds + 2 * (longest_other + unseen) * growth * growth;
}

gf_memory_state gf_judge_memory(int64_t growth, int64_t limit) {
    int64_t leeway = limit / 4;
    return growth > limit + leeway ? GF_MEMORY_IS_SPENT
           : growth > leeway       ? GF_MEMORY_HAS_GROWN
                                   : GF_MEMORY_IS_FINE;
}
