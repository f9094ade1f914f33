/* The same blur, eight pixels at a time in 16-bit lanes. */
#include <emmintrin.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 8 };

/* The rows above, at and below the one that is written. */
typedef const uint8_t *const three_rows[3];

static int column_sum(three_rows rows, int x) {
    return rows[0][x] + 2 * rows[1][x] + rows[2][x];
}

static uint8_t one_pixel(three_rows rows, int x, int width) {
    int sum = column_sum(rows, x - (x > 0)) + 2 * column_sum(rows, x) +
              column_sum(rows, x + (x + 1 < width));
    return (uint8_t)((sum + 8) >> 4);
}

static __m128i widen(const uint8_t *pixels) {
    return _mm_unpacklo_epi8(_mm_loadl_epi64((const __m128i *)pixels), _mm_setzero_si128());
}

static __m128i weigh(__m128i before, __m128i middle, __m128i after) {
    return _mm_add_epi16(_mm_add_epi16(before, after), _mm_slli_epi16(middle, 1));
}

static __m128i column_sums(three_rows rows, int x) {
    return weigh(widen(rows[0] + x), widen(rows[1] + x), widen(rows[2] + x));
}

void blur_sse2(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, int width, int height);

void blur_sse2(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, int width, int height) {
    for (int y = 0; y < height; y++, src += stride, dst += stride) {
        three_rows rows = {y > 0 ? src - stride : src, src, y + 1 < height ? src + stride : src};
        int x = 1;
        dst[0] = one_pixel(rows, 0, width);
        for (; x + LANES < width; x += LANES) {
            __m128i sums =
                weigh(column_sums(rows, x - 1), column_sums(rows, x), column_sums(rows, x + 1));
            __m128i means = _mm_srli_epi16(_mm_add_epi16(sums, _mm_set1_epi16(8)), 4);
            _mm_storel_epi64((__m128i *)(dst + x), _mm_packus_epi16(means, means));
        }
        for (; x < width; x++)
            dst[x] = one_pixel(rows, x, width);
    }
}
