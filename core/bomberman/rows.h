/* Bomberman's kernels on packed rows, for every back end. A back end defines:
 *
 *   words                        a vector of 64-bit words
 *   faults                       a vector that stays zero while the text is good
 *   pack_word(text, &faults)     64 cells to 64 bits
 *   print_word(text, bits)       64 bits to 64 cells
 *
 * Rows lie end to end, and each has at least one spare bit, which is zero:
 *
 *     word 0             word 1             word 2
 *     cells 0..63        64..69, spare      cells 0..63 of the next row
 *
 * So a grid can be shifted sideways as one long number, and no bomb reaches another row. */
#include "backend.h"

#include <string.h>

enum { WORD_CELLS = 64, VECTOR_WORDS = sizeof(words) / sizeof(uint64_t) };

GF_INLINE uint64_t last_word_cells(size_t columns) {
    return ((uint64_t)1 << columns % WORD_CELLS) - 1;
}

/* The CPU's own prefetcher stops at each page. A hint never faults, so it may pass the end. */
GF_INLINE void fetch_ahead(const char *text) {
    enum { DISTANCE = 8192, SECOND_LEVEL = 2 };
    __builtin_prefetch((const void *)((uintptr_t)text + DISTANCE), 0, SECOND_LEVEL);
}

GF_INLINE bool is_clean(faults seen) {
    const faults none = {0};
    return memcmp(&seen, &none, sizeof seen) == 0;
}

/* The cells after the last whole word. No load may pass the row's end, so a long row is read
 * from 64 cells before its end, and a short one is copied first. */
GF_INLINE uint64_t pack_rest(const char *row, size_t columns, faults *seen) {
    if (columns >= WORD_CELLS)
        return pack_word(row + columns - WORD_CELLS, seen) >> 1 >> (63 - columns % WORD_CELLS);
    char padded[WORD_CELLS];
    memset(padded, '.', sizeof padded);
    memcpy(padded, row, columns);
    return pack_word(padded, seen);
}

static bool pack(uint64_t *packed, const char *text, size_t rows, size_t columns) {
    size_t whole = columns / WORD_CELLS;
    faults seen = {0};
    int line_ends = 0;
    for (size_t row = 0; row < rows; row++, text += columns + 1) {
        for (size_t i = 0; i < whole; i++) {
            fetch_ahead(text + i * WORD_CELLS);
            *packed++ = pack_word(text + i * WORD_CELLS, &seen);
        }
        *packed++ = pack_rest(text, columns, &seen);
        line_ends |= text[columns] ^ '\n';
    }
    return line_ends == 0 && is_clean(seen);
}

GF_INLINE void print_rest(char *row, const uint64_t *last, size_t columns) {
    size_t rest = columns % WORD_CELLS;
    if (columns >= WORD_CELLS) {
        print_word(row + columns - WORD_CELLS, last[-1] >> rest | last[0] << 1 << (63 - rest));
        return;
    }
    char padded[WORD_CELLS];
    print_word(padded, last[0]);
    memcpy(row, padded, columns);
}

static void print(char *text, const uint64_t *packed, size_t rows, size_t columns) {
    size_t whole = columns / WORD_CELLS;
    for (size_t row = 0; row < rows; row++, text += columns + 1) {
        for (size_t i = 0; i < whole; i++) {
            fetch_ahead(text + i * WORD_CELLS);
            print_word(text + i * WORD_CELLS, *packed++);
        }
        print_rest(text, packed++, columns);
        text[columns] = '\n';
    }
}

/* The cells that no bomb reaches, for a word or a vector alike. `before` and `after` are the
 * words on either side, whose end bits are this word's neighbours. */
#define UNHARMED(here, before, after, above, below)                                                \
    ~((here) | (here) << 1 | (before) >> 63 | (here) >> 1 | (after) << 63 | (above) | (below))

GF_INLINE words load(const uint64_t *from) {
    words loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

/* Words `from` to `to`, none of them the grid's first or last. `up` and `down` are the distances
 * to the rows above and below; at a wall they are 0, and the row stands in for its neighbour. */
GF_INLINE void blast_words(uint64_t *out, const uint64_t *packed, size_t from, size_t to, size_t up,
                           size_t down) {
    size_t i = from;
    for (; i + VECTOR_WORDS <= to; i += VECTOR_WORDS) {
        const uint64_t *at = packed + i;
        words here = load(at);
        words left = UNHARMED(here, load(at - 1), load(at + 1), load(at - up), load(at + down));
        memcpy(out + i, &left, sizeof left);
    }
    for (; i < to; i++)
        out[i] =
            UNHARMED(packed[i], packed[i - 1], packed[i + 1], packed[i - up], packed[i + down]);
}

/* What remains when the bombs of `packed` explode in a full grid. */
static void blast(uint64_t *out, const uint64_t *packed, size_t rows, size_t columns) {
    const uint64_t wall = 0;
    size_t pitch = gf_row_words(columns);
    size_t last = rows * pitch - 1;
    size_t next_row = rows > 1 ? pitch : 0;

    out[0] = UNHARMED(packed[0], wall, last ? packed[1] : wall, wall, packed[next_row]);
    if (last > 0)
        out[last] = UNHARMED(packed[last], packed[last - 1], wall, packed[last - next_row], wall);
    blast_words(out, packed, 1, next_row, 0, pitch);
    blast_words(out, packed, pitch, last + 1 - pitch, pitch, pitch);
    blast_words(out, packed, rows > 1 ? last + 1 - pitch : 1, last, next_row, 0);

    for (size_t i = pitch - 1; i <= last; i += pitch)
        out[i] &= last_word_cells(columns);
}
