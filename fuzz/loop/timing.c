#include "loop/timing.h"

#include <math.h>

static gf_executor *shipped_subject(const gf_test *test) {
    return &test->subjects[test->subject_count - 1];
}

/* The first case's time is not kept, since it also starts the servers. */
void gf_note_time(gf_timing *timing, const gf_verdict *verdict, const gf_case *c, int64_t number) {
    if (timing->cases++ > 1 && verdict->actual.seconds <= timing->slowest->seconds)
        return;
    *timing->slowest = (gf_slowest_case){number < 0 ? gf_namef("a stored case")
                                                    : gf_namef("case %lld", (long long)number + 1),
                                         verdict->actual.seconds};
    gf_case_copy(&timing->c, c);
}

double gf_seconds_taken_twice(gf_timing *timing, const gf_test *test, const gf_verdict *verdict,
                              const gf_case *c) {
    GF_AUTO(gf_result) again = {0};
    double seconds = verdict->actual.seconds;
    if (seconds <= timing->longest || !gf_passed(verdict))
        return seconds;
    gf_execute(shipped_subject(test), &again, c, GF_RUN_WARM);
    seconds = fmin(seconds, again.seconds);
    timing->longest = fmax(timing->longest, seconds);
    return seconds;
}

void gf_time_slowest_plainly(gf_timing *timing, const gf_test *test) {
    GF_AUTO(gf_result) plain = {0};
    gf_slowest_case *slowest = timing->slowest;
    if (slowest->seconds == 0 || slowest->seconds > 1)
        return;
    gf_execute(shipped_subject(test), &plain, &timing->c, GF_RUN_PLAIN);
    slowest->seconds = plain.ending.kind == GF_PASS ? plain.seconds : 0;
}
