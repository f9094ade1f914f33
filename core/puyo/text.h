/* A board's text to planes and back, for every back end.
 *
 * A vector holds one line from the upper half of the board and one from the lower half:
 *
 *     byte   0 1 2 3 4 5 6  7     8 9 . . . 13 14 15
 *            line i      \n ?     line i + 6   \n ?
 *
 * Six such vectors, shifted in one after another, leave six rows of a column in each byte. */
#include "vectors.h"

enum { LINE = COLUMNS + 1, HALF = ROWS / 2 };

/* The last line is read a byte early, because the text ends with it. */
GF_INLINE uint64_t load_line(const char *text, size_t line) {
    size_t early = line == ROWS - 1;
    uint64_t word;
    memcpy(&word, text + line * LINE - early, sizeof word);
    return word >> (8 * early);
}

static bool parse(gf_puyo_board *board, const char *text) {
    /* Bits 1 to 4 tell the six symbols apart. An unused entry never has its own index there. */
    const bytes symbol = {0xFF, 'B', 0, 'G', 0, 0, 0, '.', 'P', 'R', 0, 0, 'Y', 0, 0, 0};
    const bytes colour_bit[PLANES] = {
        {0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}, /* B R Y */
        {0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, /* B G */
        {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, /* P Y */
    };
    const bytes cells = (bytes)(halves){0xFFFFFFFFFFFF, 0xFFFFFFFFFFFF};
    const bytes line_end = (bytes)(lanes){0, 0, 0, 0xFF, 0, 0, 0, 0xFF};

    bytes wrong = {0};
    bytes column[PLANES] = {{0}, {0}, {0}};
    GF_UNROLL
    for (size_t i = 0; i < HALF; i++) {
        bytes lines = (bytes)(halves){load_line(text, i), load_line(text, i + HALF)};
        bytes index = (bytes)((lanes)lines >> 1) & 15;
        wrong |= ((lines ^ lookup(symbol, index)) & cells) | ((lines ^ '\n') & line_end);
        GF_UNROLL
        for (int k = 0; k < PLANES; k++)
            column[k] += column[k] + lookup(colour_bit[k], index);
    }
    GF_UNROLL
    for (int k = 0; k < PLANES; k++) {
        bytes both = column[k] & cells;
        lanes joined = (lanes)__builtin_shufflevector(both, both, 8, 0, 9, 1, 10, 2, 11, 3, 12, 4,
                                                      13, 5, 14, 6, 15, 7);
        lanes plane = (joined & 0xFF) | (joined >> 8 << HALF);
        memcpy(board->planes[k], &plane, sizeof plane);
    }
    return !any((lanes)wrong);
}

static void print(char *text, const gf_puyo_board *board) {
    const bytes symbol = {'.', 'R', 'G', 'B', 'P', 'Y', '\n'};
    const bytes line_end = (bytes)(lanes){0, 0, 0, 6, 0, 0, 0, 6};

    lanes column[PLANES];
    GF_UNROLL
    for (int k = 0; k < PLANES; k++) {
        lanes plane;
        memcpy(&plane, board->planes[k], sizeof plane);
        column[k] = (lanes)__builtin_shufflevector((bytes)(plane >> HALF), (bytes)plane, 0, 2, 4, 6,
                                                   8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    }
    uint64_t line[ROWS];
    GF_UNROLL
    for (int i = 0; i < HALF; i++) {
        bytes colour = line_end;
        GF_UNROLL
        for (int k = 0; k < PLANES; k++)
            colour |= (bytes)((column[k] >> (HALF - 1 - i) & 0x0101) << k);
        halves lines = (halves)lookup(symbol, colour);
        line[i] = lines[0];
        line[i + HALF] = lines[1];
    }
    /* Each line's eighth byte is overwritten by the next line. */
    GF_UNROLL
    for (size_t i = 0; i < ROWS; i++)
        memcpy(text + i * LINE, &line[i], i == ROWS - 1 ? LINE : sizeof line[i]);
}
