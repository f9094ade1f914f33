/* -DPLANTED=NAME switches one fault on. The compiler drops the others, so that coverage sees only
 * the code that a real program would have. */
#ifndef GRIDFUZZ_BENCH_DESCRIBED_FAULTS_H
#define GRIDFUZZ_BENCH_DESCRIBED_FAULTS_H

enum {
    no_fault,
#define FAULT(name, example, what) name,
#include "faults.def"
#undef FAULT
};

#ifndef PLANTED
#define PLANTED no_fault
#endif
#define HAS(fault) ((PLANTED) == (fault))

#endif
