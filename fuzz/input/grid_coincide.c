/* Grids that a shortcut takes for a special case: squares, whole tiles, round counts, symmetries
 * and periods. Most then just miss being one. */
#include "input/grid.h"
#include "input/paint_numbers.h"

enum { MOST_AFFORDABLE_SIDE = 72, LARGEST_CHEAP_AREA = 1024 };

static int pick_power_of_two(gf_rng *rng, int least_bits, int64_t most) {
    int most_bits = 63 - __builtin_clzll((uint64_t)most);
    return 1 << gf_between(rng, (int)gf_min(least_bits, most_bits), most_bits);
}

/* A power of two, or one more or less. */
static int pick_round_count(gf_rng *rng, int64_t most) {
    int power = pick_power_of_two(rng, 3, most);
    return power + (gf_one_in(rng, 2) ? gf_between(rng, -1, 1) : 0);
}

static int pick_side(gf_rng *rng, const gf_side *side, bool in_tiles) {
    int most =
        (int)gf_clamp(gf_one_in(rng, 8) ? side->max : MOST_AFFORDABLE_SIDE, side->min, side->max);
    if (!in_tiles)
        return gf_between(rng, side->min, most);
    int tile = pick_power_of_two(rng, 3, most);
    return (int)gf_max(side->min, tile * gf_between(rng, 1, most / tile));
}

/* New cells are drawn from the old ones, so the grid keeps its density. */
static void resize(gf_case *c, gf_rng *rng, const gf_instance *instance, int rows, int columns) {
    GF_AUTO(gf_case) old = {0};
    if ((int64_t)rows * columns > instance->domain->max_cells)
        return;
    gf_case_copy_grid(&old, c);
    gf_case_crop(c, 0, 0, rows, columns);
    for (int row = 0; row < rows; row++)
        for (int column = row < old.rows ? old.columns : 0; column < columns; column++)
            *gf_at(c, row, column) = old.cells[gf_below(rng, (int)gf_area(&old))];
}

static void make_sides_meet(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    const gf_grid_rules *grid = gf_rules_at(instance);
    bool in_tiles = gf_one_in(rng, 2);
    int rows = pick_side(rng, &grid->rows, in_tiles);
    int columns = pick_side(rng, &grid->columns, in_tiles);
    int roll = gf_below(rng, 8);
    if (roll < 3 || (grid->rows.header >= 0 && grid->rows.header == grid->columns.header))
        columns = (int)gf_clamp(rows, grid->columns.min, grid->columns.max);
    else if (roll < 6)
        columns = gf_one_in(rng, 3) ? grid->columns.max : gf_long_side(rng, &grid->columns);
    else if (roll < 7)
        rows = gf_long_side(rng, &grid->rows);
    /* Where the largest grid costs little, it is the one that fills queues and tables. */
    if ((int64_t)grid->rows.max * grid->columns.max <= LARGEST_CHEAP_AREA && gf_one_in(rng, 4)) {
        rows = grid->rows.max;
        columns = grid->columns.max;
    }
    resize(c, rng, instance, rows, columns);
}

typedef enum {
    MIRROR,
    FLIP,
    HALF_TURN,
    DIAGONAL,
    ROW_PERIOD,
    COLUMN_PERIOD,
    REGULARITIES
} regularity;

/* The cell that this one is a copy of, which never comes after it. */
static gf_cell *original_of(const gf_case *c, regularity kind, int period, int row, int column) {
    int across = c->columns - 1 - column;
    int down = c->rows - 1 - row;
    gf_cell *own = gf_at(c, row, column);
    gf_cell *other = own;
    if (kind <= HALF_TURN)
        other = gf_at(c, kind == MIRROR ? row : down, kind == FLIP ? column : across);
    else if (kind == DIAGONAL && row < c->columns && column < c->rows)
        other = gf_at(c, column, row); /* NOLINT(readability-suspicious-call-argument) */
    else if (kind != DIAGONAL)
        other =
            kind == ROW_PERIOD ? gf_at(c, row % period, column) : gf_at(c, row, column % period);
    return other < own ? other : own;
}

/* A power of two of empty rows or columns in a row, or one more or less. */
static void make_gap(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    const gf_grid_rules *grid = gf_rules_at(instance);
    bool is_across = gf_one_in(rng, 2);
    int most = is_across ? grid->columns.max : grid->rows.max;
    int gap = pick_round_count(rng, most);
    int side = (int)gf_min(most, gap + gf_between(rng, 2, 8));
    resize(c, rng, instance, is_across ? c->rows : side, is_across ? side : c->columns);
    int first = gf_below(rng, (int)gf_max(1, side - gap));
    for (int row = 0; row < c->rows; row++)
        for (int column = 0; column < c->columns; column++)
            if ((unsigned)((is_across ? column : row) - first) < (unsigned)gap)
                *gf_at(c, row, column) = 0;
}

/* Where a test of regularity tends to stop short: at the end, in the middle, or at the start. */
static int pick_flaw(gf_rng *rng, int side) {
    int roll = gf_below(rng, 8);
    return roll < 4 ? side - 1 : roll < 6 ? side / 2 : gf_pick_place(rng, side);
}

void gf_add_flaw(gf_case *c, gf_rng *rng, int values) {
    int extent = gf_below(rng, 3); /* a row, a column, or one cell */
    int row = pick_flaw(rng, c->rows);
    int column = pick_flaw(rng, c->columns);
    for (int i = 0; i < (extent == 0 ? c->columns : extent == 1 ? c->rows : 1); i++) {
        gf_cell *cell = gf_at(c, extent == 1 ? i : row, extent == 0 ? i : column);
        if (extent > 1 || gf_one_in(rng, 4))
            *cell = (gf_cell)((*cell + gf_between(rng, 1, (int)gf_max(1, values - 1))) % values);
    }
}

static void make_regular(gf_case *c, gf_rng *rng, int values) {
    do {
        regularity kind = (regularity)gf_below(rng, REGULARITIES);
        if (c->rows == c->columns && gf_one_in(rng, 4))
            kind = DIAGONAL;
        else if (kind == DIAGONAL && c->rows != c->columns) /* rows are what most code caches */
            kind = ROW_PERIOD;
        if (c->columns > 2 * c->rows && gf_one_in(rng, 3))
            kind = ROW_PERIOD;
        int period = gf_one_in(rng, 3) ? 1 : gf_one_in(rng, 2) ? gf_between(rng, 2, 8) : 16;
        for (int row = 0; row < c->rows; row++)
            for (int column = 0; column < c->columns; column++)
                *gf_at(c, row, column) = *original_of(c, kind, period, row, column);
    } while (gf_one_in(rng, 4));
    if (!gf_one_in(rng, 6))
        gf_add_flaw(c, rng, values);
}

/* One value gets a power of two of the cells, or one more or less. */
static void make_count_round(gf_case *c, gf_rng *rng, int values) {
    int area = (int)gf_area(c);
    gf_cell value = gf_one_in(rng, 4) ? 0 : (gf_cell)gf_between(rng, values > 1, values - 1);
    gf_cell other = value == 0 ? (gf_cell)(values > 1) : 0;
    int wanted = (int)gf_min(area, pick_round_count(rng, gf_min(area, 512)));
    for (int i = 0; i < area; i++) {
        bool is_taken = gf_below(rng, area - i) < wanted;
        wanted -= is_taken;
        c->cells[i] = is_taken ? value : c->cells[i] == value ? other : c->cells[i];
    }
}

/* A grid of one value has every regularity, and shows none. */
static void sprinkle(gf_case *c, gf_rng *rng, int values) {
    int odds = gf_between(rng, 3, 12);
    gf_cell paper = gf_one_in(rng, 4) ? gf_pick_cell(rng, values) : 0;
    int ink = gf_between(rng, 1, (int)gf_max(1, values - 1));
    bool is_mixed = gf_one_in(rng, 2);
    for (size_t i = 0; i < gf_area(c); i++) {
        ink = is_mixed && values > 2 ? gf_between(rng, 1, values - 1) : ink;
        c->cells[i] = (gf_cell)((paper + (gf_one_in(rng, odds) ? ink : 0)) % values);
    }
}

/* One small motif, over and over, with room around each. */
static void stamp(gf_case *c, gf_rng *rng, int values) {
    gf_cell motif[3][3];
    int rows = gf_between(rng, 1, 3);
    int columns = gf_between(rng, 1, 3);
    int pitch = gf_between(rng, 4, 8);
    bool is_solid = gf_one_in(rng, 2);
    for (int i = 0; i < 9; i++)
        motif[i / 3][i % 3] =
            !is_solid && gf_one_in(rng, 3) ? 0 : (gf_cell)gf_between(rng, values > 1, values - 1);
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            int y = (row + pitch - 1) % pitch;
            int x = (column + pitch - 1) % pitch;
            *gf_at(c, row, column) = y < rows && x < columns ? motif[y][x] : 0;
        }
    }
    gf_add_flaw(c, rng, values);
}

void gf_coincide_grid(const gf_instance *instance, gf_rng *rng) {
    GF_AUTO(gf_sketch) sketch = {0};
    if (gf_area(instance->part) == 0)
        return;
    gf_begin_sketch(&sketch, instance->part, rng, &gf_rules_at(instance)->range);
    gf_case *c = sketch.codes;
    int values = sketch.values;
    if (!gf_one_in(rng, 8))
        make_sides_meet(c, rng, instance);
    if (!gf_one_in(rng, 3))
        sprinkle(c, rng, values);
    else if (gf_one_in(rng, 2))
        gf_paint_values(c, rng, values);
    int roll = gf_below(rng, 18);
    if (roll < 11)
        make_regular(c, rng, values);
    else if (roll < 13)
        make_count_round(c, rng, values);
    else if (roll < 15)
        make_gap(c, rng, instance);
    else
        stamp(c, rng, values);
    gf_finish_sketch(instance->part, &sketch);
    gf_follow_sides(instance);
}
