/* Six grid kernels. Each file is its reference, and with -DFAULT=NAME has that fault of faults.def.
 * All have one signature, so that one loop and one fuzz target can serve them. */
#ifndef GRIDFUZZ_BENCH_KERNELS_H
#define GRIDFUZZ_BENCH_KERNELS_H

#include <stdint.h>

enum {
    none,
#define PLANT(kernel, name, what) name,
#include "faults.def"
#undef PLANT
};

#ifndef FAULT
#define FAULT none
#endif
#ifndef KERNEL
#define KERNEL kernel
#endif

enum { VECTOR = 16 };

typedef struct {
    int layers, rows, columns, stride; /* of both grids */
    int parameter;
} shape;

static inline int clamped(int value, int least, int most) {
    return value < least ? least : value > most ? most : value;
}

#endif
