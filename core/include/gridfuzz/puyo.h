/* Puyo Puyo chains (BOJ 11559) on a board of 12 rows and 6 columns.
 *
 * In a step, every connected group of four or more of one colour vanishes, and then all gaps close.
 * A board may float: nothing falls until something has vanished. */
#ifndef GRIDFUZZ_PUYO_H
#define GRIDFUZZ_PUYO_H

#include <gridfuzz/core.h>

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A board's text: 12 lines, top first, each six of ".RGBPY" and a '\n'. It has no final NUL. */
enum { GF_PUYO_TEXT_SIZE = 84 };

/* Bit y of planes[k][x] is bit k of the colour in column x, y cells above the floor. Colours count
 * from 0 in the order ".RGBPY". Bits 12 to 15, and columns 6 and 7, must be zero. */
typedef struct {
    uint16_t planes[3][8];
} gf_puyo_board;

/* Returns false, with `board` unspecified, if the text is not exactly a board's. */
GF_API bool gf_puyo_parse(const gf_core *core, gf_puyo_board *board,
                          const char text[GF_PUYO_TEXT_SIZE]);

GF_API void gf_puyo_print(const gf_core *core, char text[GF_PUYO_TEXT_SIZE],
                          const gf_puyo_board *board);

/* Plays one step. Returns false, and changes nothing, if no group vanishes. */
GF_API bool gf_puyo_step(const gf_core *core, gf_puyo_board *board);

/* Plays the whole chain, leaves the final board, and returns the number of steps: 0 to 18. */
GF_API int gf_puyo_chain(const gf_core *core, gf_puyo_board *board);

/* Sets steps[i] to the number of steps of boards[i], for any `count`, and leaves the boards as they
 * are. Many boards share each vector, so this is far faster than a call for each. Neither array
 * needs more than its type's alignment. It takes up to 32 KB of stack. */
GF_API void gf_puyo_batch(const gf_core *core, uint8_t *steps, const gf_puyo_board *boards,
                          size_t count);

#ifdef __cplusplus
}
#endif
#endif
