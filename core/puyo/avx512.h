/* The 128-bit operations with AVX-512. */
#include "x86.h"

#define FUSED(function, a, b, c)                                                                   \
    ((lanes)_mm_ternarylogic_epi32((__m128i)(a), (__m128i)(b), (__m128i)(c), TRUTH_TABLE(function)))
#define LOWER(plane, resting) FUSED(CHOOSE, resting, plane, (plane) >> 1)
