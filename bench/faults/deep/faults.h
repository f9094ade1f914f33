/* -DPLANTED=NAME switches one fault on. Each is a bound that is too small, so the code has no
 * branch for a search to find but those that a real engine would have. */
#ifndef GRIDFUZZ_BENCH_DEEP_FAULTS_H
#define GRIDFUZZ_BENCH_DEEP_FAULTS_H

enum {
    no_fault,
#define FAULT(name, engine, what) name,
#include "faults.def"
#undef FAULT
};

#ifndef PLANTED
#define PLANTED no_fault
#endif
#define BOUND(fault, too_small) ((PLANTED) == (fault) ? (too_small) : 1 << 20)

#endif
