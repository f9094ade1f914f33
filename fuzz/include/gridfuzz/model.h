/* A model: C or C++ glue around an engine, which gridfuzz runs in its own process. The reference
 * and each subject define the same functions, and keep their state where they like. Each is built
 * as a module of its own, so their names do not clash. docs/models.md walks through it. */
#ifndef GRIDFUZZ_MODEL_H
#define GRIDFUZZ_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct gf_input gf_input;
typedef struct gf_view gf_view;
typedef struct gf_move_list gf_move_list;

/* ---- What a model defines ---- */

/* Optional. Once in a process, for tables. It runs in the folder of the model's first file. */
void gridfuzz_setup(void);
/* Sets the whole state from the case. What it leaves of an earlier case is a finding. */
void gridfuzz_start(const gf_input *input);
/* Optional. It may be asked about any move within the limits, and must leave the state as it is. */
bool gridfuzz_legal(const int64_t *move);
/* For each move, which is its line's values; or for each tick of "clock", with NULL. */
void gridfuzz_step(const int64_t *move);
/* Shows what must agree, after the start and after each step. A model that has properties or a list
 * of moves may do without. */
void gridfuzz_show(gf_view *view);
/* Optional. Adds each legal move, in any order. */
void gridfuzz_moves(gf_move_list *moves);
/* Optional. Takes back the last step that stands, after which all must be as it was before that. */
void gridfuzz_undo(const int64_t *move);
/* Optional. Up to 31 bytes, such as "Nf3", for a legal move that is not played yet. The text is
 * copied at once. Sides that both have names must give the same. */
const char *gridfuzz_move_name(const int64_t *move);

/* ---- What it may say ---- */

void gf_add_move(gf_move_list *moves, const int64_t *move);
/* From gridfuzz_start, which should then return: this is no legal case. */
void gf_reject(const char *why);
/* From anywhere. A model has up to 64 properties, with names of up to 127 bytes. */
void gf_expect(bool holds, const char *property);

/* ---- Reading the case. All of it stays valid until the next start. ---- */

/* Row by row. A cell is its number, or its character's code. One of the two pointers is NULL. */
typedef struct {
    int rows, columns;
    const int32_t *cells;
    const double *reals;
} gf_grid;

/* A word is its place in "of", unless all of those are numbers. So it is in a move. */
int64_t gf_value(const gf_input *input, const char *name);
double gf_real(const gf_input *input, const char *name);
/* A grid; or a value of a list, as one row. */
gf_grid gf_grid_of(const gf_input *input, const char *name);

/* ---- Showing the state. Every model shows the same names, of up to 31 bytes, in one order. ----
 */

void gf_show_value(gf_view *view, const char *name, int64_t value);
void gf_show_bits(gf_view *view, const char *name, uint64_t bits); /* drawn in hexadecimal */
void gf_show_text(gf_view *view, const char *name, const char *text);
/* Each returns zeros, for the caller to fill row by row before gridfuzz_show returns. */
int32_t *gf_show_cells(gf_view *view, const char *name, int rows, int columns);
double *gf_show_reals(gf_view *view, const char *name, int rows, int columns);
char *gf_show_chars(gf_view *view, const char *name, int rows, int columns); /* with no NUL */

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
