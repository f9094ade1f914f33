/* Bomberman with AVX2, 32 cells at a time. */
#include "backend.h"

#include <immintrin.h>

typedef uint64_t words __attribute__((vector_size(32)));
typedef __m256i faults;

GF_INLINE uint64_t pack_half(const char *text, faults *seen) {
    __m256i cells = _mm256_loadu_si256((const void *)text);
    __m256i is_bomb = _mm256_cmpeq_epi8(cells, _mm256_set1_epi8('O'));
    *seen |= _mm256_andnot_si256(is_bomb, cells ^ _mm256_set1_epi8('.'));
    return (uint32_t)_mm256_movemask_epi8(is_bomb);
}

GF_INLINE uint64_t pack_word(const char *text, faults *seen) {
    uint64_t low = pack_half(text, seen);
    return low | pack_half(text + 32, seen) << 32;
}

/* Each of four bytes of the word is copied to its eight cells, and each cell keeps its own bit. A
 * cell then adds 'O' - '.' times that byte's sign, which for every eighth is negative. */
GF_INLINE void print_half(char *text, __m256i word, char first_byte) {
    const __m256i source =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201);
    const __m256i to_bomb = _mm256_sign_epi8(_mm256_set1_epi8('O' - '.'), own_bit);
    __m256i spread = _mm256_shuffle_epi8(word, source | _mm256_set1_epi8(first_byte)) & own_bit;
    _mm256_storeu_si256((void *)text,
                        _mm256_add_epi8(_mm256_sign_epi8(to_bomb, spread), _mm256_set1_epi8('.')));
}

GF_INLINE void print_word(char *text, uint64_t bits) {
    __m256i word = _mm256_set1_epi64x((long long)bits);
    print_half(text, word, 0);
    print_half(text + 32, word, 4);
}

#include "rows.h"

const gf_bomberman_kernels gf_bomberman_avx2 = {pack, blast, print};
