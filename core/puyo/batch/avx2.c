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

/* Twice the number of each live lane among eight, a byte each and lowest first. pext would pick
 * them, but it takes hundreds of cycles on Zen 2 and older. */
GF_INLINE long long live_numbers(uint32_t live) {
    static const uint32_t of_four[16] = {0x00,   0x00,     0x02,     0x0200,    0x04,   0x0400,
                                         0x0402, 0x040200, 0x06,     0x0600,    0x0602, 0x060200,
                                         0x0604, 0x060400, 0x060402, 0x06040200};
    uint64_t upper = of_four[live >> 4 & 15] + 0x08080808;
    return (long long)(of_four[live & 15] | upper << 8 * __builtin_popcount(live & 15));
}

/* Lane n is the bytes 2n and 2n + 1. */
GF_INLINE packing plan_packing(lanes found) {
    __m256i ended = _mm256_packs_epi16((__m256i)(found == 0), (__m256i)(found == 0));
    uint32_t live = ~(uint32_t)_mm256_movemask_epi8(ended);
    __m128i numbers = _mm_set_epi64x(live_numbers(live >> 16), live_numbers(live));
    return (packing){(__m256i)((lanes)_mm256_cvtepu8_epi16(numbers) * 0x0101 + 0x0100),
                     __builtin_popcount(live & 0xFF)};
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
