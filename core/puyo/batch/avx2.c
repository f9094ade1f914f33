/* Batches with AVX2: 16 boards at a time. */
#include "backend.h"

#include <immintrin.h>

typedef uint16_t lanes __attribute__((vector_size(32)));

/* Bytes can be shuffled only within a segment, so each is packed and stored by itself. */
typedef struct {
    __m256i source;
    int kept_low;
} packing;

GF_INLINE lanes high_product(lanes a, lanes b) {
    return (lanes)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

GF_INLINE lanes look_up(const uint8_t table[16], lanes index) {
    __m256i in_each_segment = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    return (lanes)_mm256_shuffle_epi8(in_each_segment, (__m256i)(index | 0x80));
}

GF_INLINE bool any(lanes a) {
    return !_mm256_testz_si256((__m256i)a, (__m256i)a);
}

/* Two bits for each. */
GF_INLINE uint32_t live_lanes(lanes a) {
    return ~(uint32_t)_mm256_movemask_epi8((__m256i)(a == 0));
}

GF_INLINE int count_live(lanes found) {
    return __builtin_popcount(live_lanes(found)) / 2;
}

GF_INLINE lanes load_planes(const gf_puyo_board *boards, int k) {
    return (lanes)_mm256_loadu2_m128i((const void *)boards[1].planes[k],
                                      (const void *)boards[0].planes[k]);
}

GF_INLINE lanes zip_low(lanes a, lanes b) {
    return (lanes)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
}

GF_INLINE lanes zip_high(lanes a, lanes b) {
    return (lanes)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

/* Picks the numbers of the live lanes, a byte each, and makes each n the bytes 2n and 2n + 1. */
GF_INLINE packing plan_packing(lanes found) {
    const uint64_t doubled_numbers = 0x0E0C0A0806040200;
    __m256i ended = _mm256_packs_epi16((__m256i)(found == 0), (__m256i)(found == 0));
    uint64_t low = _pext_u64(doubled_numbers, ~(uint64_t)_mm256_extract_epi64(ended, 0));
    uint64_t high = _pext_u64(doubled_numbers, ~(uint64_t)_mm256_extract_epi64(ended, 2));
    lanes numbers = (lanes)_mm256_cvtepu8_epi16(_mm_set_epi64x((long long)high, (long long)low));
    return (packing){(__m256i)(numbers * 0x0101 + 0x0100),
                     __builtin_popcount(live_lanes(found) & 0xFFFF) / 2};
}

GF_INLINE void store_packed(uint16_t *to, lanes v, packing kept) {
    _mm256_storeu2_m128i((void *)(to + kept.kept_low), (void *)to,
                         _mm256_shuffle_epi8((__m256i)v, kept.source));
}

#include "slices.h"

#include "fall.h"
#include "queue.h"

void gf_puyo_batch_avx2(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    count_batch(steps, boards, count);
}
