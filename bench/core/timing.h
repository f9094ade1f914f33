/* Timing several jobs against each other. */
#ifndef GRIDFUZZ_BENCH_TIMING_H
#define GRIDFUZZ_BENCH_TIMING_H

#include <stddef.h>

typedef struct {
    const char *name;
    void (*run)(const void *argument);
    const void *argument;
    double seconds; /* of one call, in the fastest round */
} contender;

/* They take turns, so that a noisy moment of the machine falls on all of them. */
void race(contender *contenders, size_t count);

int bench_puyo(void);
int bench_bomberman(void);
int bench_tsu(void);

#endif
