/* Bomberman with AVX2, 32 cells at a time. */
#include "backend.h"

#include <immintrin.h>

typedef uint64_t words __attribute__((vector_size(32)));
typedef __m256i faults;

GF_INLINE __m256i symbols_of(__m256i is_bomb) {
    return (is_bomb & _mm256_set1_epi8('O' ^ '.')) ^ _mm256_set1_epi8('.');
}

GF_INLINE uint64_t pack_half(const char *text, faults *seen) {
    __m256i cells = _mm256_loadu_si256((const void *)text);
    __m256i is_bomb = _mm256_cmpeq_epi8(cells, _mm256_set1_epi8('O'));
    *seen |= cells ^ symbols_of(is_bomb);
    return (uint32_t)_mm256_movemask_epi8(is_bomb);
}

GF_INLINE uint64_t pack_word(const char *text, faults *seen) {
    uint64_t low = pack_half(text, seen);
    return low | pack_half(text + 32, seen) << 32;
}

/* Each byte of the bits is copied to its eight cells, and each cell keeps its own bit. */
GF_INLINE void print_half(char *text, uint32_t bits) {
    const __m256i source =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201);
    __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), source) & own_bit;
    _mm256_storeu_si256((void *)text, symbols_of(_mm256_cmpeq_epi8(spread, own_bit)));
}

GF_INLINE void print_word(char *text, uint64_t bits) {
    print_half(text, (uint32_t)bits);
    print_half(text + 32, (uint32_t)(bits >> 32));
}

#include "rows.h"

const gf_bomberman_kernels gf_bomberman_avx2 = {pack, blast, print};
