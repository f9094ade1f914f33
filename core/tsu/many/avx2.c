/* Many Tsu fields with AVX2: two at a time. */
#include "backend.h"

#include <immintrin.h>
#include <string.h>

typedef uint16_t lanes __attribute__((vector_size(32)));

enum { PARTS = 1, SEGMENTS = 2 };

GF_INLINE lanes from_right(const lanes *plane, int i) {
    return (lanes)_mm256_srli_si256((__m256i)plane[i], 2);
}

GF_INLINE lanes from_left(const lanes *plane, int i) {
    return (lanes)_mm256_slli_si256((__m256i)plane[i], 2);
}

GF_INLINE lanes average(lanes a, lanes b) {
    return (lanes)_mm256_avg_epu16((__m256i)a, (__m256i)b);
}

GF_INLINE bool any(lanes a) {
    return !_mm256_testz_si256((__m256i)a, (__m256i)a);
}

GF_INLINE lanes gather(gf_tsu_result *const *results, int k) {
    return (lanes)_mm256_loadu2_m128i((const void *)results[1]->field.planes[k],
                                      (const void *)results[0]->field.planes[k]);
}

GF_INLINE void scatter(gf_tsu_result *const *results, int k, lanes planes) {
    _mm256_storeu2_m128i((void *)results[1]->field.planes[k], (void *)results[0]->field.planes[k],
                         (__m256i)planes);
}

GF_INLINE unsigned nonzero_segments(lanes v) {
    uint32_t bytes = ~(uint32_t)_mm256_movemask_epi8((__m256i)(v == 0));
    return ((uint16_t)bytes != 0) | (unsigned)(bytes >> 16 != 0) << 1;
}

#include "rounds.h"

void gf_tsu_many_avx2(gf_tsu_due *due, size_t count) {
    resolve_many(due, count);
}
