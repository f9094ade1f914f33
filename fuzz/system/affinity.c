#include "system/affinity.h"

#include <sched.h>

enum { TURNS_ON_A_CORE = 1024 };

static cpu_set_t allowed;
static int core = -1;

void gf_use_all_cores(void) {
    if (core >= 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
    core = -1;
}

int gf_stay_on_core(void) {
    static unsigned turns;
    if (++turns % TURNS_ON_A_CORE == 0) {
        gf_use_all_cores();
    } else if (core < 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cpu_set_t one;
        int here = sched_getcpu();
        CPU_ZERO(&one);
        CPU_SET(here, &one);
        core = sched_setaffinity(0, sizeof one, &one) == 0 ? here : -1;
    }
    return core;
}
