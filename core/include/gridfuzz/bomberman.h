/* Bomberman (BOJ 16918) after any number of seconds, in a time that does not depend on it.
 *
 * A grid's text is `rows` lines, each `columns` of '.' or 'O' and a '\n', with no header and no
 * final NUL. Rows, columns and seconds are all at least 1. Buffers must not overlap. */
#ifndef GRIDFUZZ_BOMBERMAN_H
#define GRIDFUZZ_BOMBERMAN_H

#include <gridfuzz/core.h>

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From text to text in one pass. `scratch` holds gf_bomberman_scratch_words() words.
 * Returns false, with `out` unspecified, if `text` is not exactly a grid's. */
GF_API bool gf_bomberman_text(const gf_core *core, char *out, uint64_t *scratch, const char *text,
                              size_t rows, size_t columns, uint64_t seconds);

GF_API size_t gf_bomberman_scratch_words(size_t rows, size_t columns);

/* The same in three parts, for callers that cannot hold the text. A packed grid is its rows one
 * after another, each of gf_bomberman_row_words(columns) words. Cell c of a row is bit c % 64 of
 * its word c / 64, set for a bomb, and the bits past the last cell are zero. */
GF_API size_t gf_bomberman_row_words(size_t columns);

/* Returns false, with `packed` unspecified, if `text` is not exactly a grid's. */
GF_API bool gf_bomberman_pack(const gf_core *core, uint64_t *packed, const char *text, size_t rows,
                              size_t columns);

/* Replaces `packed` with the grid after `seconds`. `spare` is as large, and is overwritten. */
GF_API void gf_bomberman_advance(const gf_core *core, uint64_t *packed, uint64_t *spare,
                                 size_t rows, size_t columns, uint64_t seconds);

GF_API void gf_bomberman_print(const gf_core *core, char *text, const uint64_t *packed, size_t rows,
                               size_t columns);

#ifdef __cplusplus
}
#endif
#endif
