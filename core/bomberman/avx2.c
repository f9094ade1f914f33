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
GF_INLINE __m256i symbols_of(uint64_t bits, char first_byte) {
    const __m256i source =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201);
    const __m256i to_bomb = _mm256_sign_epi8(_mm256_set1_epi8('O' - '.'), own_bit);
    __m256i word = _mm256_set1_epi64x((long long)bits);
    __m256i spread = _mm256_shuffle_epi8(word, source | _mm256_set1_epi8(first_byte)) & own_bit;
    return _mm256_add_epi8(_mm256_sign_epi8(to_bomb, spread), _mm256_set1_epi8('.'));
}

GF_INLINE void print_word(char *text, uint64_t bits) {
    _mm256_storeu_si256((void *)text, symbols_of(bits, 0));
    _mm256_storeu_si256((void *)(text + 32), symbols_of(bits, 4));
}

#include "rows.h"

/* A word's cells fill a cache line, and only whole lines can be streamed. The first and the last
 * are stored as usual, since the row's two ends overlap them. */
GF_INLINE void stream_row(char *row, const uint64_t *packed, size_t columns) {
    size_t skipped = -(uintptr_t)row % WORD_CELLS;
    size_t lines = (columns - skipped) / WORD_CELLS;
    print_word(row, packed[0]);
    for (size_t i = 0; i < lines; i++) {
        char *line = row + skipped + i * WORD_CELLS;
        uint64_t bits = packed[i] >> skipped | packed[i + 1] << 1 << (63 - skipped);
        if (i == 0 || i + 1 == lines) {
            print_word(line, bits);
            continue;
        }
        _mm256_stream_si256((void *)line, symbols_of(bits, 0));
        _mm256_stream_si256((void *)(line + 32), symbols_of(bits, 4));
    }
    print_rest(row, packed + columns / WORD_CELLS, columns);
    row[columns] = '\n';
}

static void stream(char *text, const uint64_t *packed, size_t rows, size_t columns) {
    enum { SHORTEST_ROW = 1024 };
    if (columns < SHORTEST_ROW) {
        print(text, packed, rows, columns);
        return;
    }
    for (size_t row = 0; row < rows; row++)
        stream_row(text + row * (columns + 1), packed + row * gf_row_words(columns), columns);
    _mm_sfence();
}

const gf_bomberman_kernels gf_bomberman_avx2 = {pack, blast, print, stream};
