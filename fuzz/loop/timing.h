/* How long a program's cases take in the build that ships, which is the last to run. */
#ifndef GRIDFUZZ_TIMING_H
#define GRIDFUZZ_TIMING_H

#include "loop/loop.h"

/* Of the case that has just run. Under a time limit, the search then climbs on that. */
void gf_note_time(gf_loop *loop);

/* A new process may take longer than a warm one. */
static inline bool gf_is_near_time_limit(const gf_loop *loop) {
    return loop->test.time_limit > 0 && loop->verdict.actual.seconds > loop->test.time_limit / 4;
}

/* A warm run leaves out the start of a process, and a short one may just have been held up. */
void gf_time_slowest_plainly(gf_loop *loop);

#endif
