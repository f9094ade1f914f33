/* What a user would write without gridfuzz: runs two kernels on one input, and aborts if they
 * differ. bench/kernel-race defines the types, the limits and the calls. */
#ifndef GRIDFUZZ_BENCH_KERNEL_PAIR_H
#define GRIDFUZZ_BENCH_KERNEL_PAIR_H

#include "../faults/kernels/kernels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifndef IN
#define IN uint8_t
#define OUT uint8_t
#define LEAST_SIDE 1
#define MOST_SIDE 200
#define MOST_LAYERS 1
#define MOST_PADDING 64
#define MOST_PARAMETER 8
#define LARGEST_FLOAT 0 /* for whole numbers, which fill their type */
#define WITHIN 0
#endif

void reference(OUT *dst, const IN *src, shape s);
void subject(OUT *dst, const IN *src, shape s);

static inline shape shape_of(const uint8_t choices[5]) {
    int sides = MOST_SIDE - LEAST_SIDE + 1;
    int columns = LEAST_SIDE + choices[0] % sides;
    return (shape){1 + choices[1] % MOST_LAYERS, LEAST_SIDE + choices[2] % sides, columns,
                   columns + choices[3] % (MOST_PADDING + 1), choices[4] % (MOST_PARAMETER + 1)};
}

static inline size_t cells_in(shape s) {
    return (size_t)s.layers * s.rows * s.stride;
}

/* The padding is compared too. */
static inline void compare_kernels(const IN *src, shape s) {
    size_t bytes = cells_in(s) * sizeof(OUT);
    OUT *expected = memset(malloc(bytes), 0x3A, bytes);
    OUT *actual = memset(malloc(bytes), 0x3A, bytes);
    reference(expected, src, s);
    subject(actual, src, s);
    for (size_t i = memcmp(expected, actual, bytes) == 0 ? cells_in(s) : 0; i < cells_in(s); i++)
        if (!(fabs((double)expected[i] - (double)actual[i]) <= WITHIN))
            abort();
    free(expected);
    free(actual);
}

#endif
