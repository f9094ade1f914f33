/* Puyo Puyo Tsu for one field, turn by turn: pairs, garbage, the hidden row, chains and score.
 * docs/built-in.md has the rules. Columns count from 0 here, and from 1 there.
 *
 * A field is always settled: no cell is above an empty one. It is at rest if it has no group of
 * four, as after gf_tsu_resolve. Nuisance between two players is the caller's. */
#ifndef GRIDFUZZ_TSU_H
#define GRIDFUZZ_TSU_H

#include <gridfuzz/core.h>

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    GF_TSU_EMPTY,
    GF_TSU_RED,
    GF_TSU_GREEN,
    GF_TSU_BLUE,
    GF_TSU_PURPLE,
    GF_TSU_YELLOW,
    GF_TSU_GARBAGE,
} gf_tsu_cell;

/* Where the child is, seen from the axis. */
enum { GF_TSU_ABOVE, GF_TSU_RIGHT, GF_TSU_BELOW, GF_TSU_LEFT };

/* A field's text: 13 lines, top first, each six of ".RGBPYO" and a '\n'. It has no final NUL. */
enum { GF_TSU_TEXT_SIZE = 91, GF_TSU_MOST_CHILDREN = 22, GF_TSU_MOST_TRIALS = 30 };

/* All zeros is an empty field. */
typedef struct {
    /* Bit y of planes[k][x] is bit k of the gf_tsu_cell in column x, y cells above the floor. Bits
     * 13 to 15, and columns 6 and 7, must be zero. */
    uint16_t planes[3][8];
    uint8_t
        marks; /* bit x: a puyo has come to rest in row 14 of column x, and is in the way there */
    bool clears_hidden_garbage; /* a pop in row 12 clears garbage in row 13, as in SEGA's games */
} gf_tsu_field;

typedef struct {
    uint32_t steps, score;
} gf_tsu_chain;

/* What one move leads to. It fills a cache line. */
typedef struct {
    gf_tsu_field field; /* once it is resolved */
    uint8_t column;
    uint8_t rotation;      /* of a pair */
    uint8_t colour, count; /* of a trial's puyos */
    gf_tsu_chain chain;
} gf_tsu_result;

/* Returns false, with `field` unspecified, unless the text is exactly a settled field's. It has no
 * marks then, and the usual rule for garbage. */
GF_API bool gf_tsu_parse(gf_tsu_field *field, const char text[GF_TSU_TEXT_SIZE]);
GF_API void gf_tsu_print(char text[GF_TSU_TEXT_SIZE], const gf_tsu_field *field);

/* Puts one puyo on top of a column. On a full column it sets the mark, unless it is garbage, which
 * is just lost. Nothing pops yet. */
GF_API void gf_tsu_drop(gf_tsu_field *field, int column, gf_tsu_cell puyo);
/* The same for a pair, at a placement that does not leave the field. */
GF_API void gf_tsu_place(gf_tsu_field *field, int column, int rotation, gf_tsu_cell axis,
                         gf_tsu_cell child);
/* Has the GF_TSU_PLACEMENT of each that a pair can reach. After death there is none. */
GF_API uint32_t gf_tsu_placements(const gf_core *core, const gf_tsu_field *field);
#define GF_TSU_PLACEMENT(column, rotation) ((uint32_t)1 << (8 * (rotation) + (column)))

/* Plays the whole chain, and leaves the final field. */
GF_API gf_tsu_chain gf_tsu_resolve(const gf_core *core, gf_tsu_field *field);

/* The two calls that a search lives in. Each takes a field that is at rest and lies outside the
 * results, and returns how many results there are. It may write to all of the array.
 *
 * Places two colours at every placement that they can reach, by rotation and then by column, and
 * resolves. Of two placements that a pair of one colour makes alike, only the first is given. */
GF_API int gf_tsu_expand(const gf_core *core, gf_tsu_result children[GF_TSU_MOST_CHILDREN],
                         const gf_tsu_field *field, gf_tsu_cell axis, gf_tsu_cell child);
/* For each colour and then each column, adds the fewest puyos that pop there, and resolves. It
 * gives no result where that takes more than `most`, from 1 to 3, or would pass row 12. */
GF_API int gf_tsu_probe(const gf_core *core, gf_tsu_result trials[GF_TSU_MOST_TRIALS],
                        const gf_tsu_field *field, int most);

static inline int gf_tsu_height(const gf_tsu_field *field, int column) {
    return __builtin_ctz(~(unsigned)(field->planes[0][column] | field->planes[1][column] |
                                     field->planes[2][column]));
}

/* `row` counts from 0, at the floor. */
static inline gf_tsu_cell gf_tsu_at(const gf_tsu_field *field, int column, int row) {
    return (gf_tsu_cell)((field->planes[0][column] >> row & 1) |
                         (field->planes[1][column] >> row & 1) << 1 |
                         (field->planes[2][column] >> row & 1) << 2);
}

/* To be asked at the end of a turn. */
static inline bool gf_tsu_is_dead(const gf_tsu_field *field) {
    return (field->planes[0][2] | field->planes[1][2] | field->planes[2][2]) >> 11 & 1;
}

/* After a chain of one step or more, that is an all clear. */
static inline bool gf_tsu_is_empty(const gf_tsu_field *field) {
    int puyos = 0;
    for (int column = 0; column < 6; column++)
        puyos += gf_tsu_height(field, column);
    return puyos == 0;
}

#ifdef __cplusplus
}
#endif
#endif
