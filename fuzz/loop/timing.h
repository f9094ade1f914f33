/* How long a program's cases take in the build that ships, which is the last to run. */
#ifndef GRIDFUZZ_TIMING_H
#define GRIDFUZZ_TIMING_H

#include "compare/verdict.h"

typedef struct {
    gf_name name; /* "case 17", or a file's */
    double seconds;
} gf_slowest_case;

/* The caller sets `slowest`, and the rest starts as zeros. */
typedef struct {
    gf_slowest_case *slowest;
    gf_case c; /* that one */
    int64_t cases;
    double longest; /* that a case has taken twice */
} gf_timing;

/* Of the case that has just given this verdict. */
void gf_note_time(gf_timing *timing, const gf_verdict *verdict, const gf_case *c, int64_t number);

/* For a search to climb on. A run that was only held up must not stand as the one to beat. */
double gf_seconds_taken_twice(gf_timing *timing, const gf_test *test, const gf_verdict *verdict,
                              const gf_case *c);

/* A warm run leaves out the start of a process, and a short one may just have been held up. */
void gf_time_slowest_plainly(gf_timing *timing, const gf_test *test);

#endif
