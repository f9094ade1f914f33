/* Batches with AVX-512: 32 boards at a time. */
#include "backend.h"

#include <immintrin.h>

typedef uint16_t lanes __attribute__((vector_size(64)));
typedef __m512i packing;

#define FUSED(function, a, b, c)                                                                   \
    ((lanes)_mm512_ternarylogic_epi32((__m512i)(a), (__m512i)(b), (__m512i)(c),                    \
                                      TRUTH_TABLE(function)))

GF_INLINE uint32_t live_lanes(lanes a) {
    return _mm512_test_epi16_mask((__m512i)a, (__m512i)a);
}

GF_INLINE bool any(lanes a) {
    return live_lanes(a) != 0;
}

GF_INLINE int count_live(lanes found) {
    return __builtin_popcount(live_lanes(found));
}

/* A load that starts at a board's plane ends with the same plane of the next board. */
GF_INLINE lanes load_planes(const gf_puyo_board *boards, int k) {
    return (lanes)_mm512_shuffle_i32x4(_mm512_loadu_si512(boards[0].planes[k]),
                                       _mm512_loadu_si512(boards[2].planes[k]),
                                       _MM_SHUFFLE(3, 0, 3, 0));
}

GF_INLINE lanes zip_low(lanes a, lanes b) {
    return (lanes)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b);
}

GF_INLINE lanes zip_high(lanes a, lanes b) {
    return (lanes)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b);
}

/* The numbers of the live lanes, put together one binary digit at a time. */
GF_INLINE packing plan_packing(lanes found) {
    static const uint32_t has_digit[] = {0xAAAAAAAA, 0xCCCCCCCC, 0xF0F0F0F0, 0xFF00FF00,
                                         0xFFFF0000};
    __m512i source = _mm512_setzero_si512();
    GF_UNROLL
    for (int digit = 0; digit < 5; digit++)
        source = _mm512_mask_add_epi16(source, _pext_u32(has_digit[digit], live_lanes(found)),
                                       source, _mm512_set1_epi16((short)(1 << digit)));
    return source;
}

GF_INLINE void store_packed(uint16_t *to, lanes v, packing kept) {
    _mm512_storeu_si512(to, _mm512_permutexvar_epi16(kept, (__m512i)v));
}

#include "slices.h"

/* The length of a run of up to 12 low bits. Five bits of this product tell them all apart. */
GF_INLINE lanes length_of(lanes run) {
    const lanes lengths = {0, 6,  7, 8, 0, 0, 9, 0, 0, 0,  0, 0, 10, 0, 0, 0,
                           5, 12, 0, 0, 0, 0, 0, 0, 4, 11, 0, 0, 3,  0, 2, 1};
    __m512i key = _mm512_mulhi_epi16((__m512i)run, _mm512_set1_epi16(-0x7CEF));
    return (lanes)_mm512_permutexvar_epi16(key, (__m512i)lengths);
}

/* Lanes can shift by different amounts here, so a gap of any length closes at once:
 *
 *     plane  d c 0 0 b a      resting  0 0 0 0 1 1      below  0 0 1 1 1 1      shift by 4 - 2 */
GF_INLINE lanes close_lowest_gap(field *f, int x, lanes filled) {
    lanes above = hanging(filled);
    lanes resting = filled ^ above;
    lanes gap = length_of((above - 1) & ~above) - length_of(resting);
    EACH_PLANE(k) {
        lanes fallen = (lanes)_mm512_srlv_epi16((__m512i)f->plane[k][x], (__m512i)gap);
        f->plane[k][x] = FUSED(CHOOSE, resting, f->plane[k][x], fallen);
    }
    return filled_cells(f, x);
}

#include "queue.h"

void gf_puyo_batch_avx512(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    count_batch(steps, boards, count);
}
