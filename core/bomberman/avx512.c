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

/* Rows start anywhere, so nearly every 64-byte access straddles two cache lines. Long rows tend to
 * come from memory, and there that makes AVX2's half-size accesses a fifth faster. */
enum { LONG_ROW = 1024 };

static bool pack_any(uint64_t *packed, const char *text, size_t rows, size_t columns) {
    return (columns < LONG_ROW ? pack : gf_bomberman_avx2.pack)(packed, text, rows, columns);
}

static void print_any(char *text, const uint64_t *packed, size_t rows, size_t columns) {
    (columns < LONG_ROW ? print : gf_bomberman_avx2.print)(text, packed, rows, columns);
}

static void stream(char *text, const uint64_t *packed, size_t rows, size_t columns) {
    (columns < LONG_ROW ? print : gf_bomberman_avx2.stream)(text, packed, rows, columns);
}

const gf_bomberman_kernels gf_bomberman_avx512 = {pack_any, blast, print_any, stream};
