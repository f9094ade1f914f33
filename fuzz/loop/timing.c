#include "loop/timing.h"

static gf_executor *shipped_subject(const gf_loop *loop) {
    return &loop->test.subjects[loop->test.subject_count - 1];
}

/* A run that was only held up must not stand as the one to beat. */
static double seconds_taken_twice(gf_loop *loop) {
    GF_AUTO(gf_result) again = {0};
    double seconds = loop->verdict.actual.seconds;
    if (seconds <= loop->longest || !gf_passed(&loop->verdict))
        return seconds;
    gf_execute(shipped_subject(loop), &again, &loop->draw.c, GF_RUN_WARM);
    seconds = again.seconds < seconds ? again.seconds : seconds;
    loop->longest = seconds > loop->longest ? seconds : loop->longest;
    return seconds;
}

/* The first case's time is not kept, since it also starts the servers. */
void gf_note_time(gf_loop *loop) {
    gf_slowest_case *slowest = &loop->counts->slowest;
    double seconds = loop->verdict.actual.seconds;
    if (loop->test.subject_count == 0)
        return;
    if (loop->counts->cases <= 1 || seconds > slowest->seconds) {
        *slowest =
            (gf_slowest_case){gf_namef("case %lld", (long long)loop->draw.number + 1), seconds};
        gf_case_copy(&loop->slowest, &loop->draw.c);
    }
    if (loop->test.time_limit > 0) {
        loop->feedback.has_measure = true;
        loop->feedback.measure = (int64_t)(1000 * seconds_taken_twice(loop));
    }
}

void gf_time_slowest_plainly(gf_loop *loop) {
    GF_AUTO(gf_result) plain = {0};
    gf_slowest_case *slowest = &loop->counts->slowest;
    if (slowest->seconds == 0 || slowest->seconds > 1)
        return;
    gf_execute(shipped_subject(loop), &plain, &loop->slowest, GF_RUN_PLAIN);
    slowest->seconds = plain.ending.kind == GF_PASS ? plain.seconds : 0;
}
