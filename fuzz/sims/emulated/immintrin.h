/* Stands in for the compiler's header, so that the AVX-512 back end's own files build for any CPU.
 * Their kernels get other names, and so do the AVX2 ones that they call. */
#ifndef GRIDFUZZ_EMULATED_IMMINTRIN_H
#define GRIDFUZZ_EMULATED_IMMINTRIN_H

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include "backend.h"

#include <string.h>

#define gf_puyo_avx512 gf_puyo_emulated
#define gf_puyo_batch_avx512 gf_puyo_batch_emulated
#define gf_bomberman_avx512 gf_bomberman_emulated
#define gf_bomberman_avx2 gf_bomberman_emulated_avx2
#define gf_tsu_avx512 gf_tsu_emulated
#define gf_tsu_many_avx512 gf_tsu_many_emulated

GF_DECLARE_BACKEND(emulated);
extern const gf_bomberman_kernels gf_bomberman_emulated_avx2;

/* SIMDe 0.7.4's own is true as soon as either half is zero. */
static inline int emulated_testz(__m128i a, __m128i b) {
    uint64_t halves[2];
    __m128i both = a & b;
    memcpy(halves, &both, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}
#undef _mm_testz_si128
#define _mm_testz_si128 emulated_testz

/* Its own gives `a` where `b` is zero. */
static inline __m256i emulated_sign(__m256i a, __m256i b) {
    typedef int8_t signed_bytes __attribute__((vector_size(32)));
    signed_bytes signs = ((signed_bytes)b < 0) - ((signed_bytes)b > 0);
    return (__m256i)((signed_bytes)a * signs);
}
#undef _mm256_sign_epi8
#define _mm256_sign_epi8 emulated_sign

/* Its own two copy the whole vector for each byte, and would take most of a replay's time. */
static inline __m512i emulated_blend(uint64_t mask, __m512i a, __m512i b) {
    uint8_t from[2][64];
    memcpy(from[0], &a, sizeof a);
    memcpy(from[1], &b, sizeof b);
    for (int i = 0; i < 64; i++)
        from[0][i] = from[mask >> i & 1][i];
    memcpy(&a, from[0], sizeof a);
    return a;
}
#undef _mm512_mask_blend_epi8
#undef _mm512_set1_epi8
#define _mm512_mask_blend_epi8 emulated_blend
#define _mm512_set1_epi8(byte) ((__m512i){0} + (int64_t)(UINT64_MAX / 255 * (uint8_t)(byte)))

/* It lacks these. */
static inline __m512i emulated_shift(__m512i segments, int left) {
    uint8_t from[64];
    uint8_t to[64];
    memcpy(from, &segments, sizeof from);
    for (int i = 0; i < 64; i++)
        to[i] = (unsigned)(i % 16 - left) < 16 ? from[i - left] : 0;
    memcpy(&segments, to, sizeof to);
    return segments;
}
#undef _mm512_bslli_epi128
#undef _mm512_bsrli_epi128
#define _mm512_bslli_epi128(segments, bytes) emulated_shift(segments, bytes)
#define _mm512_bsrli_epi128(segments, bytes) emulated_shift(segments, -(bytes))
static inline uint32_t emulated_pext(uint32_t bits, uint32_t mask) {
    uint32_t packed = 0;
    for (int count = 0; mask; mask &= mask - 1, count++)
        packed |= (uint32_t)((bits & mask & -mask) != 0) << count;
    return packed;
}
#define _pext_u32 emulated_pext

#endif
