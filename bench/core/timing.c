#include "timing.h"

#include "support/base.h"

#include <math.h>

enum { ROUNDS = 40 };
static const double spell = 0.002, slow = 0.05;

static double seconds_per_call(const contender *c, long calls) {
    if (calls < 4 && c->seconds < slow) /* or it would pay for the last one's dirty caches */
        c->run(c->argument);
    double began = gf_now();
    for (long call = 0; call < calls; call++)
        c->run(c->argument);
    return (gf_now() - began) / (double)calls;
}

void race(contender *contenders, size_t count) {
    for (int round = 0; round < ROUNDS; round++) {
        for (contender *c = contenders; c < contenders + count; c++) {
            if (round == 0)
                c->seconds = seconds_per_call(c, 1);
            else if (c->seconds < slow || round < 2)
                c->seconds = fmin(c->seconds, seconds_per_call(c, 1 + (long)(spell / c->seconds)));
        }
    }
}
