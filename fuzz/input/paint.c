/* Generic patterns, each drawn in one value (the ink) on another (the paper). */
#include "input/grid.h"

typedef struct {
    gf_case *c;
    gf_rng *rng;
    int values;
    gf_cell paper, ink;
} canvas;

static void dot(const canvas *v, int row, int column) {
    if (row >= 0 && row < v->c->rows && column >= 0 && column < v->c->columns)
        *gf_at(v->c, row, column) = v->ink;
}

static void noise(const canvas *v) {
    static const int percents[] = {1, 3, 6, 10, 15, 25, 40, 50};
    int percent = percents[gf_below(v->rng, GF_COUNT(percents))];
    for (size_t i = 0; i < gf_area(v->c); i++)
        if (gf_below(v->rng, 100) < percent)
            v->c->cells[i] = v->ink;
}

/* Any values, or a few neighbouring ones so that ties are common. */
static void mixture(const canvas *v) {
    int spread = v->values;
    if (gf_one_in(v->rng, 2))
        spread = (int)gf_min(spread, gf_between(v->rng, 2, 6));
    int lowest = gf_one_in(v->rng, 2) ? 0 : gf_between(v->rng, 0, v->values - spread);
    for (size_t i = 0; i < gf_area(v->c); i++)
        v->c->cells[i] = (gf_cell)(lowest + gf_below(v->rng, spread));
}

static void landmarks(const canvas *v) {
    for (int count = gf_between(v->rng, 0, 4); count > 0; count--) {
        int row = gf_pick_place(v->rng, v->c->rows);
        dot(v, row, gf_pick_place(v->rng, v->c->columns));
    }
}

static void blobs(const canvas *v) {
    for (int count = gf_between(v->rng, 1, 5); count > 0; count--) {
        int row = gf_pick_place(v->rng, v->c->rows);
        int column = gf_pick_place(v->rng, v->c->columns);
        for (int steps = gf_below(v->rng, (int)(gf_area(v->c) / 2 + 2)); steps >= 0; steps--) {
            dot(v, row, column);
            int way = gf_below(v->rng, 4);
            row = (int)gf_clamp(row + (way == 0) - (way == 1), 0, v->c->rows - 1);
            column = (int)gf_clamp(column + (way == 2) - (way == 3), 0, v->c->columns - 1);
        }
    }
}

/* Lines across, down or on a slant; at some slants they are a checkerboard or a lattice. */
static void stripes(const canvas *v) {
    int period = gf_between(v->rng, 2, 7);
    int per_row = gf_below(v->rng, 4);
    int per_column = per_row == 0 || !gf_one_in(v->rng, 3);
    int phase = gf_below(v->rng, period);
    int width = gf_one_in(v->rng, 2) ? 1 : gf_between(v->rng, 1, period - 1);
    for (int row = 0; row < v->c->rows; row++)
        for (int column = 0; column < v->c->columns; column++)
            if ((row * per_row + column * per_column + phase) % period < width)
                dot(v, row, column);
}

/* Rooms at even places, each opened to the room above it or to its left. */
static void maze(const canvas *v) {
    for (int row = 0; row < v->c->rows; row += 2) {
        for (int column = 0; column < v->c->columns; column += 2) {
            bool upward = column == 0 || (row > 0 && gf_one_in(v->rng, 2));
            dot(v, row, column);
            dot(v, row - upward, column - !upward);
        }
    }
    dot(v, v->c->rows - 1, v->c->columns - 1);
    dot(v, v->c->rows - 1, v->c->columns - 2);
}

/* Rooms at even places, joined by a depth-first walk, so that its ways are long and full of turns.
 */
static void winding_maze(const canvas *v) {
    const gf_case *c = v->c;
    int *path = gf_alloc((gf_area(c) / 2 + 2) * sizeof *path);
    dot(v, 0, 0);
    *path = 0;
    for (int depth = 0; depth >= 0;) {
        int row = path[depth] / c->columns;
        int column = path[depth--] % c->columns;
        int open = 0;
        int step[2] = {0};
        for (int way = 0; way < 4; way++) {
            int y = row + 2 * ((way == 0) - (way == 1));
            int x = column + 2 * ((way == 2) - (way == 3));
            if (y >= 0 && y < c->rows && x >= 0 && x < c->columns && *gf_at(c, y, x) != v->ink &&
                gf_one_in(v->rng, ++open))
                memcpy(step, (int[]){y, x}, sizeof step);
        }
        if (open == 0)
            continue;
        dot(v, (row + step[0]) / 2, (column + step[1]) / 2);
        dot(v, step[0], step[1]);
        path[depth += 2] = step[0] * c->columns + step[1];
    }
    free(path);
}

/* A small random tile, repeated without gaps. Counts are mostly at their highest in such grids. */
static void tiles(const canvas *v) {
    int rows = gf_between(v->rng, 1, 4);
    int columns = gf_between(v->rng, 2, 4);
    int shift = gf_below(v->rng, columns);
    uint64_t bits = gf_random(v->rng);
    for (int row = 0; row < v->c->rows; row++)
        for (int column = 0; column < v->c->columns; column++)
            if (bits >> (row % rows * 4 + (column + row / rows * shift) % columns) & 1)
                dot(v, row, column);
}

/* Walls that leave the longest path a grid can hold. */
static void serpentine(const canvas *v) {
    bool upright = gf_one_in(v->rng, 2);
    int walls = upright ? v->c->columns : v->c->rows;
    int length = upright ? v->c->rows : v->c->columns;
    for (int wall = 1; wall < walls; wall += 2)
        for (int i = wall / 2 % 2; i < length - 1 + wall / 2 % 2; i++)
            dot(v, upright ? i : wall, upright ? wall : i);
}

/* The same aslant, so that the path turns at every step. */
static void zigzag(const canvas *v) {
    const gf_case *c = v->c;
    for (int wall = 2; wall < c->rows + c->columns - 2; wall += 3) {
        int first = (int)gf_max(0, wall - c->columns + 1) + wall % 2;
        for (int row = first; row < gf_min(wall, c->rows - 1) + wall % 2; row++)
            dot(v, row, wall - row);
    }
}

static int depth_inside(const gf_case *c, int row, int column) {
    return (int)gf_min(gf_min(row, c->rows - 1 - row), gf_min(column, c->columns - 1 - column));
}

static void rings(const canvas *v) {
    int first = gf_below(v->rng, 3);
    int period = gf_one_in(v->rng, 2) ? GF_MAX_SIDE : gf_between(v->rng, 2, 4);
    for (int row = 0; row < v->c->rows; row++)
        for (int column = 0; column < v->c->columns; column++)
            if (depth_inside(v->c, row, column) % period == first)
                dot(v, row, column);
}

/* Rectangles, solid or hollow; thin ones are lines along a wall or a word boundary. */
static void boxes(const canvas *v) {
    for (int count = gf_between(v->rng, 1, 3); count > 0; count--) {
        int top = gf_pick_place(v->rng, v->c->rows);
        int bottom = gf_between(v->rng, top, v->c->rows - 1);
        int left = gf_pick_place(v->rng, v->c->columns);
        int right = gf_one_in(v->rng, 3) ? left : gf_between(v->rng, left, v->c->columns - 1);
        bool solid = gf_one_in(v->rng, 2);
        for (int row = top; row <= bottom; row++)
            for (int column = left; column <= right; column++)
                if (solid || row == top || row == bottom || column == left || column == right)
                    dot(v, row, column);
    }
}

/* Values that climb or sink with the distance from one cell. */
static void slope(const canvas *v) {
    int peak_row = gf_pick_place(v->rng, v->c->rows);
    int peak_column = gf_pick_place(v->rng, v->c->columns);
    for (int row = 0; row < v->c->rows; row++) {
        for (int column = 0; column < v->c->columns; column++) {
            int distance = abs(row - peak_row) + abs(column - peak_column);
            int value = v->ink + (v->ink < v->paper ? distance : -distance);
            *gf_at(v->c, row, column) = (gf_cell)gf_clamp(value, 0, v->values - 1);
        }
    }
}

/* A board late in a game: a few cells of the simplest value, and any others around them. */
static void nearly_full(const canvas *v) {
    for (size_t i = 0; i < gf_area(v->c); i++)
        v->c->cells[i] = (gf_cell)gf_between(v->rng, v->values > 1, (int)gf_min(v->values - 1, 8));
    landmarks(&(canvas){v->c, v->rng, v->values, .ink = 0});
}

static void make_symmetric(gf_case *c, bool across, bool down) {
    for (int row = 0; row < c->rows; row++)
        for (int column = 0; column < c->columns; column++)
            *gf_at(c, row, column) =
                *gf_at(c, down ? (int)gf_min(row, c->rows - 1 - row) : row,
                       across ? (int)gf_min(column, c->columns - 1 - column) : column);
}

static gf_cell other_than(gf_cell cell, gf_rng *rng, int values) {
    gf_cell other = gf_pick_cell(rng, values);
    return other != cell ? other : (gf_cell)((cell + 1) % values);
}

void gf_paint_values(gf_case *c, gf_rng *rng, int values) {
    static void (*const patterns[])(const canvas *) = {
        noise, noise, noise,      mixture, landmarks, landmarks,   blobs,        blobs, stripes,
        maze,  rings, serpentine, boxes,   slope,     nearly_full, winding_maze, tiles, zigzag};
    canvas v = {c, rng, values, gf_one_in(rng, 3) ? 0 : gf_pick_cell(rng, values), 0};
    for (size_t i = 0; i < gf_area(c); i++)
        c->cells[i] = v.paper;
    int layers = gf_one_in(rng, values > 2 ? 2 : 5) ? 2 : 1;
    for (; layers > 0; layers--) {
        v.ink = other_than(v.paper, rng, values);
        if (values > 8 && gf_one_in(rng, 3))
            mixture(&v);
        else
            patterns[gf_below(rng, GF_COUNT(patterns))](&v);
    }
    if (gf_one_in(rng, 3)) {
        v.ink = gf_pick_cell(rng, values);
        landmarks(&v);
    }
    int symmetry = gf_below(rng, 24);
    if (symmetry < 4)
        make_symmetric(c, symmetry & 1, symmetry & 2);
}

void gf_paint_plainly(gf_case *c, gf_rng *rng, const gf_cell_range *range,
                      gf_plain_pattern pattern) {
    GF_AUTO(gf_case) marks = {0};
    gf_bits simplest = gf_simplest_cell(range);
    gf_bits lowest = gf_bits_at_rank(range->element, range->lowest);
    gf_bits colours[] = {simplest, gf_bits_at_rank(range->element, range->highest)};
    const canvas v = {&marks, rng, 2, 0, 1};
    gf_case_reset(&marks, c->rows, c->columns);
    if (pattern == GF_ALL_HIGHEST)
        colours[0] = colours[1];
    if (pattern == GF_ALL_SECOND)
        colours[0] = lowest != simplest ? lowest : gf_next_cell(range, simplest);
    if (pattern == GF_SERPENTINE || pattern == GF_WINDING_MAZE)
        (pattern == GF_SERPENTINE ? serpentine : winding_maze)(&v);
    for (size_t i = 0, width = (size_t)c->columns; i < gf_area(c); i++) {
        bool is_marked = pattern == GF_CHECKERBOARD
                             ? (i / width + i % width) % 2
                             : marks.cells[i] != (pattern == GF_WINDING_MAZE);
        gf_set_cell(c, i, colours[is_marked]);
    }
}

static int room_toward(const gf_case *c, int row, int column, int down, int right) {
    int64_t rows = down == 0 ? GF_MAX_SIDE : down > 0 ? c->rows - 1 - row : row;
    int64_t columns = right == 0 ? GF_MAX_SIDE : right > 0 ? c->columns - 1 - column : column;
    return (int)gf_min(rows, columns);
}

/* Runs of ink that start beside a cell, along its row, column and diagonals. Most end in a cell of
 * paper, and many at the wall or just before it. */
static void runs_from(const canvas *v, int row, int column) {
    const canvas end = {v->c, .ink = v->paper};
    uint64_t ways = gf_random(v->rng);
    ways |= gf_one_in(v->rng, 2) ? ways >> 9 : 0;
    for (int way = 0; way < 9; way++) {
        int down = way / 3 - 1;
        int right = way % 3 - 1;
        if (way == 4 || !(ways >> way & 1))
            continue;
        int room = room_toward(v->c, row, column, down, right);
        int roll = gf_below(v->rng, 8);
        int length = roll < 3 ? room - (roll > 0) : gf_between(v->rng, 1, room - 1);
        for (int i = 1; i <= length; i++)
            dot(v, row + i * down, column + i * right);
        if (length >= 0 && roll < 7)
            dot(&end, row + (length + 1) * down, column + (length + 1) * right);
    }
}

/* A square or a diamond of ink around a cell, now and then with a gap. */
static void enclosure(const canvas *v, int row, int column) {
    int radius = gf_between(v->rng, 1, 3);
    bool is_diamond = gf_one_in(v->rng, 2);
    int gap = gf_below(v->rng, 16 * radius);
    for (int down = -radius; down <= radius; down++)
        for (int right = -radius; right <= radius; right++)
            if ((is_diamond ? abs(down) + abs(right) : gf_max(abs(down), abs(right))) == radius &&
                gap-- != 0)
                dot(v, row + down, column + right);
}

void gf_paint_around(gf_case *c, gf_rng *rng, int values, int row, int column) {
    gf_cell own = *gf_at(c, row, column);
    canvas v = {c, rng, values, .ink = other_than(own, rng, values)};
    v.paper = other_than(v.ink, rng, values);
    if (v.paper == own && !gf_one_in(rng, 4))
        v.paper = other_than(v.ink, rng, values);
    (gf_one_in(rng, 5) ? enclosure : runs_from)(&v, row, column);
}

void gf_paint(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    gf_paint_values(c, rng, gf_first_grid(domain)->values);
}
