/* Patterns in three dimensions, each in ink on the simplest value. */
#include "input/grid.h"

typedef struct {
    gf_case *c;
    gf_rng *rng;
    int values;
    int sides[GF_DIMENSIONS];
} volume;

static gf_cell *cell_in(const volume *v, const int at[GF_DIMENSIONS]) {
    return gf_at(v->c, at[GF_LAYERS] * v->sides[GF_ROWS] + at[GF_ROWS], at[GF_COLUMNS]);
}

static gf_cell pick_ink(const volume *v) {
    return gf_one_in(v->rng, 2) ? v->values > 1
                                : (gf_cell)gf_between(v->rng, v->values > 1, v->values - 1);
}

/* It shares the volume's cells. */
static gf_case layer_of(const volume *v, int layer) {
    return (gf_case){.rows = v->sides[GF_ROWS],
                     .columns = v->sides[GF_COLUMNS],
                     .cells = cell_in(v, (int[GF_DIMENSIONS]){layer})};
}

static void each_layer_apart(const volume *v) {
    for (int layer = 0; layer < v->sides[GF_LAYERS]; layer++) {
        gf_case own = layer_of(v, layer);
        if (!gf_one_in(v->rng, 4))
            gf_paint_values(&own, v->rng, v->values);
    }
}

/* One pattern through all layers, straight or on a slant. */
static void extrusion(const volume *v) {
    gf_case first = layer_of(v, 0);
    int down = gf_between(v->rng, -1, 1);
    int right = gf_between(v->rng, -1, 1);
    gf_paint_values(&first, v->rng, v->values);
    for (int row = first.rows; row < v->c->rows; row++)
        for (int column = 0; column < first.columns; column++)
            *gf_at(v->c, row, column) =
                *cell_in(v, (int[]){row / first.rows - 1, (row + first.rows + down) % first.rows,
                                    (column + first.columns + right) % first.columns});
}

/* Paths whose cells touch by faces, or also by edges and corners. */
static void threads(const volume *v) {
    bool takes_diagonals = !gf_one_in(v->rng, 3);
    for (int count = gf_between(v->rng, 1, 5); count > 0; count--) {
        gf_cell ink = pick_ink(v);
        int at[GF_DIMENSIONS];
        for (int i = 0; i < GF_DIMENSIONS; i++)
            at[i] = gf_pick_place(v->rng, v->sides[i]);
        for (int steps = gf_below(v->rng, (int)(gf_area(v->c) / 4 + 2)); steps >= 0; steps--) {
            int way = gf_below(v->rng, GF_DIMENSIONS);
            *cell_in(v, at) = ink;
            for (int i = 0; i < GF_DIMENSIONS; i++)
                if (takes_diagonals || i == way)
                    at[i] = (int)gf_clamp(at[i] + gf_between(v->rng, -1, 1), 0, v->sides[i] - 1);
        }
    }
}

/* Planes along the axes or on a slant; at some slants they are a checkerboard or a lattice. */
static void planes(const volume *v) {
    gf_cell ink = pick_ink(v);
    int period = gf_between(v->rng, 2, 5);
    int slopes[GF_DIMENSIONS];
    for (int i = 0; i < GF_DIMENSIONS; i++)
        slopes[i] = gf_below(v->rng, 3);
    int each = v->sides[GF_ROWS];
    for (int row = 0; row < v->c->rows; row++)
        for (int column = 0; column < v->c->columns; column++)
            if ((row / each * slopes[GF_LAYERS] + row % each * slopes[GF_ROWS] +
                 column * slopes[GF_COLUMNS]) %
                    period ==
                0)
                *gf_at(v->c, row, column) = ink;
}

/* Solid or hollow. */
static void cuboids(const volume *v) {
    for (int count = gf_between(v->rng, 1, 3); count > 0; count--) {
        gf_cell ink = pick_ink(v);
        bool is_solid = gf_one_in(v->rng, 2);
        int first[GF_DIMENSIONS];
        int last[GF_DIMENSIONS];
        for (int i = 0; i < GF_DIMENSIONS; i++) {
            first[i] = gf_pick_place(v->rng, v->sides[i]);
            last[i] = gf_between(v->rng, first[i], v->sides[i] - 1);
        }
        for (int z = first[0]; z <= last[0]; z++)
            for (int y = first[1]; y <= last[1]; y++)
                for (int x = first[2]; x <= last[2]; x++)
                    if (is_solid || z == first[0] || z == last[0] || y == first[1] ||
                        y == last[1] || x == first[2] || x == last[2])
                        *cell_in(v, (int[]){z, y, x}) = ink;
    }
}

void gf_paint_layers(gf_case *c, gf_rng *rng, int values) {
    static void (*const patterns[])(const volume *) = {each_layer_apart, extrusion, threads,
                                                       threads,          planes,    cuboids};
    if (c->layers < 2 ||
        gf_one_in(rng, 3)) { /* noise and landmarks are the same in any dimension */
        gf_paint_values(c, rng, values);
        return;
    }
    volume v = {c, rng, values, {c->layers, gf_rows_of_a_layer(c), c->columns}};
    memset(c->cells, 0, gf_bytes_of(c, gf_area(c)));
    do
        patterns[gf_below(rng, GF_COUNT(patterns))](&v);
    while (gf_one_in(rng, 4));
}
