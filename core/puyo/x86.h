/* The 128-bit operations that the AVX2 and AVX-512 back ends share. */
#include "vectors.h"

#include <immintrin.h>

GF_INLINE lanes average(lanes a, lanes b) {
    return (lanes)_mm_avg_epu16((__m128i)a, (__m128i)b);
}

GF_INLINE bool any(lanes a) {
    return !_mm_testz_si128((__m128i)a, (__m128i)a);
}

GF_INLINE unsigned nonzero_columns(lanes a) {
    __m128i narrowed = _mm_packs_epi16((__m128i)a, _mm_setzero_si128());
    return (unsigned)_mm_movemask_epi8(_mm_cmpgt_epi8(narrowed, _mm_setzero_si128()));
}

GF_INLINE bytes lookup(bytes table, bytes index) {
    return (bytes)_mm_shuffle_epi8((__m128i)table, (__m128i)index);
}
