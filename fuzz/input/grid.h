/* What the grid section is made of. Its table is in section_grid.c. */
#ifndef GRIDFUZZ_GRID_H
#define GRIDFUZZ_GRID_H

#include "input/picks.h"
#include "input/walk.h"

/* grid_rules.c. Fills what the shape says of cells, counts, border and fixed cells. A grid that
 * holds no codes has its range already. */
bool gf_grid_rules_of(gf_grid_rules *grid, const gf_shape *shape, gf_error *error);
bool gf_resolve_cell(gf_bits *cell, const gf_grid_rules *grid, const char *key, const char *token,
                     gf_error *error);
/* False if the token spells no cell of the grid's. */
bool gf_parse_cell(gf_bits *cell, const gf_grid_rules *grid, const char *token, size_t size);
void gf_text_cell(gf_text *text, const gf_grid_rules *grid, gf_bits cell);
/* "one of . #", or "0 to 255". */
void gf_text_cells(gf_text *text, const gf_grid_rules *grid);

/* grid_fit.c. Whether the counts, the border and the fixed cells can all hold at this size. */
bool gf_size_can_obey(const gf_grid_rules *grid, int rows, int columns);
bool gf_fit_cells(gf_case *c, const gf_grid_rules *grid);
/* The cells that the odometer stands at, among those that keep these rules. "connected" is not one.
 */
bool gf_enumerate_cells(gf_case *c, const gf_grid_rules *grid, gf_odometer *odometer);

/* grid_connect.c. Returns true if the value was in one piece; else clears or joins the others. */
bool gf_connect(gf_case *c, gf_bits value, gf_bits other, bool joins);

/* grid_text.c */
void gf_write_grid(gf_text *text, const gf_grid_rules *grid, const gf_case *c);
void gf_decode_grid(gf_case *c, const gf_grid_rules *grid, const char **at, const char *end);
/* Of the grid whose rules and size the stream has. */
bool gf_read_row(gf_stream *stream, void *cells);

/* paint.c. Patterns are of codes; see paint_numbers.h for other cells. */
void gf_paint_values(gf_case *c, gf_rng *rng, int values);
typedef enum {
    GF_ALL_SIMPLEST,
    GF_ALL_HIGHEST,
    GF_ALL_SECOND, /* or the lowest, where the simplest is not that */
    GF_CHECKERBOARD,
    GF_SERPENTINE,
    GF_WINDING_MAZE,
    GF_PLAIN_PATTERNS,
} gf_plain_pattern;

/* For cells of any type. Two colours are the simplest value and the highest. */
void gf_paint_plainly(gf_case *c, gf_rng *rng, const gf_cell_range *range,
                      gf_plain_pattern pattern);

/* What a move on this cell would meet. The cell itself stays. */
void gf_paint_around(gf_case *c, gf_rng *rng, int values, int row, int column);

/* paint_layers.c. As gf_paint_values, but in three dimensions if the grid has layers. */
void gf_paint_layers(gf_case *c, gf_rng *rng, int values);

/* grid_mutate.c */
void gf_mutate_grid(const gf_instance *instance, gf_rng *rng);
/* More of what the grid has: a part of it spreads, or a few cells change. */
void gf_extend_grid(const gf_instance *instance, gf_rng *rng);
void gf_cross_grid(const gf_instance *instance, const gf_case *other, gf_rng *rng);
/* Around the grid's first place, or another, or any cell if it has none. */
void gf_paint_at_a_place(const gf_instance *instance, gf_rng *rng);
void gf_make_cheap(const gf_instance *instance, gf_rng *rng);

/* grid_coincide.c */
void gf_coincide_grid(const gf_instance *instance, gf_rng *rng);
/* Changes one cell, or some of a row or a column, mostly at the end or in the middle. */
void gf_add_flaw(gf_case *c, gf_rng *rng, int values);

/* grid_sides.c. Lowers each value that the grid's sides depend on, and takes the lines that go with
 * it out of every grid: layers too, and lines of a side such as "4*W". */
bool gf_lower_sides(gf_shrinker *shrinker);

/* grid_shrink.c */
bool gf_cut_grid(gf_shrinker *shrinker);
bool gf_clear_cells(gf_shrinker *shrinker);
bool gf_keep_window(gf_shrinker *shrinker);
bool gf_lower_cells(gf_shrinker *shrinker);
bool gf_turn_grid(gf_shrinker *shrinker);

static inline const gf_grid_rules *gf_rules_at(const gf_instance *instance) {
    return &instance->domain->layout.grids[instance->section->grid];
}

/* After a change to the grid's size, gives it to the values that are its sides. */
static inline void gf_follow_sides(const gf_instance *instance) {
    const gf_grid_rules *grid = gf_rules_at(instance);
    const gf_case *c = instance->part;
    bool square = grid->rows.header == grid->columns.header;
    gf_set_size(instance->block, &instance->domain->layout, instance->section, grid->rows.header,
                c->rows);
    gf_set_size(instance->block, &instance->domain->layout, instance->section, grid->columns.header,
                square ? gf_min(c->rows, c->columns) : c->columns);
}

#endif
