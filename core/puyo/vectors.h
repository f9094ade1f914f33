/* The 128-bit vectors of the Puyo kernels. A back end defines, on them:
 *
 *   average(a, b)         (a + b) / 2 in each lane; the sums are always even
 *   any(a)                whether any bit is set
 *   nonzero_columns(a)    a bit for each lane that is not zero; none has its top bit set
 *   lookup(table, index)  table[index[i]] in each byte; the indices are below 16 */
#ifndef GRIDFUZZ_PUYO_VECTORS_H
#define GRIDFUZZ_PUYO_VECTORS_H

#include "backend.h"

#include <string.h>

typedef uint16_t lanes __attribute__((vector_size(16)));
typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

#endif
