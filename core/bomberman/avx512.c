/* Bomberman with AVX-512, where a mask register is a packed word already. */
#include "backend.h"

#include <immintrin.h>

typedef uint64_t words __attribute__((vector_size(64)));
typedef __m512i faults;

GF_INLINE __m512i symbols_of(uint64_t bits) {
    return _mm512_mask_blend_epi8(bits, _mm512_set1_epi8('.'), _mm512_set1_epi8('O'));
}

GF_INLINE uint64_t pack_word(const char *text, faults *seen) {
    __m512i cells = _mm512_loadu_si512(text);
    uint64_t bits = _mm512_cmpeq_epi8_mask(cells, _mm512_set1_epi8('O'));
    *seen |= cells ^ symbols_of(bits);
    return bits;
}

GF_INLINE void print_word(char *text, uint64_t bits) {
    _mm512_storeu_si512(text, symbols_of(bits));
}

#include "rows.h"

const gf_bomberman_kernels gf_bomberman_avx512 = {pack, blast, print};
