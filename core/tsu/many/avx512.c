/* Many Tsu fields with AVX-512: four at a time. */
#include "backend.h"

#include <immintrin.h>
#include <string.h>

typedef uint16_t lanes __attribute__((vector_size(64)));

enum { PARTS = 1, SEGMENTS = 4 };

#define FUSED(function, a, b, c)                                                                   \
    ((lanes)_mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c),                    \
                                      TRUTH_TABLE(function)))
#define LOWER(plane, resting) FUSED(CHOOSE, resting, plane, (plane) >> 1)

GF_INLINE lanes from_right(const lanes *plane, int i) {
    return (lanes)_mm512_bsrli_epi128((__m512i)plane[i], 2);
}

GF_INLINE lanes from_left(const lanes *plane, int i) {
    return (lanes)_mm512_bslli_epi128((__m512i)plane[i], 2);
}

GF_INLINE bool any(lanes a) {
    return _mm512_test_epi64_mask((__m512i)a, (__m512i)a) != 0;
}

GF_INLINE __m128i *plane_of(gf_tsu_result *result, int k) {
    return (__m128i *)result->field.planes[k];
}

GF_INLINE lanes gather(gf_tsu_result *const *results, int k) {
    __m256i low = _mm256_loadu2_m128i(plane_of(results[1], k), plane_of(results[0], k));
    __m256i high = _mm256_loadu2_m128i(plane_of(results[3], k), plane_of(results[2], k));
    return (lanes)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

GF_INLINE void scatter(gf_tsu_result *const *results, int k, lanes planes) {
    _mm256_storeu2_m128i(plane_of(results[1], k), plane_of(results[0], k),
                         _mm512_castsi512_si256((__m512i)planes));
    _mm256_storeu2_m128i(plane_of(results[3], k), plane_of(results[2], k),
                         _mm512_extracti64x4_epi64((__m512i)planes, 1));
}

GF_INLINE unsigned nonzero_segments(lanes v) {
    unsigned halves = _mm512_test_epi64_mask((__m512i)v, (__m512i)v);
    return _pext_u32(halves | halves >> 1, 0x55);
}

#include "rounds.h"

void gf_tsu_many_avx512(gf_tsu_due *due, size_t count) {
    resolve_many(due, count);
}
