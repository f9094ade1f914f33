/* Mutations and crossover of a grid: moves on its cells rather than on its bytes. */
#include "input/grid.h"
#include "input/numbers.h"
#include "input/paint_numbers.h"
#include "input/places.h"

/* Engines keep some large cases, and would spend most of their time near them. */
enum { CHEAP_AREA = 400 };

typedef void mutation(gf_case *c, gf_rng *rng, const gf_instance *instance);

static void paste_anywhere(gf_case *c, const gf_case *patch, gf_rng *rng) {
    int top = gf_pick_place(rng, c->rows);
    gf_case_paste(c, patch, top, gf_pick_place(rng, c->columns));
}

static void keep_window(gf_case *c, gf_rng *rng, int rows, int columns) {
    int top = gf_between(rng, 0, c->rows - rows);
    gf_case_crop(c, top, gf_between(rng, 0, c->columns - columns), rows, columns);
}

static void keep_any_window(gf_case *c, gf_rng *rng) {
    int rows = gf_between(rng, 1, c->rows);
    keep_window(c, rng, rows, gf_between(rng, 1, c->columns));
}

static void change_cells(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    const gf_cell_range *range = &gf_rules_at(instance)->range;
    for (int count = gf_between(rng, 1, 3); count > 0; count--) {
        int row = gf_pick_place(rng, c->rows);
        gf_change_cell(c, gf_index_of(c, row, gf_pick_place(rng, c->columns)), rng, range);
    }
}

/* Two unlike cells trade places. On a plain ground, that moves a source, a robot or a goal. */
static void move_landmark(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    (void)instance;
    size_t to = (size_t)gf_below(rng, (int)gf_area(c));
    size_t from = to;
    gf_bits replaced = gf_cell_at(c, to);
    int others = 0;
    for (size_t i = 0; i < gf_area(c); i++)
        if (gf_cell_at(c, i) != replaced && gf_one_in(rng, ++others))
            from = i;
    gf_set_cell(c, to, gf_cell_at(c, from));
    gf_set_cell(c, from, replaced);
}

static void break_regularity(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    GF_AUTO(gf_sketch) sketch = {0};
    gf_begin_sketch(&sketch, c, rng, &gf_rules_at(instance)->range);
    gf_add_flaw(sketch.codes, rng, sketch.values);
    gf_lay_sketch_over(c, &sketch);
}

static void paint_patch(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    gf_case patch = {0};
    int rows = gf_between(rng, 1, c->rows);
    gf_case_reset_as(&patch, (gf_element)c->element, rows, gf_between(rng, 1, c->columns));
    gf_paint_cells(&patch, rng, &gf_rules_at(instance)->range);
    paste_anywhere(c, &patch, rng);
    gf_case_free(&patch);
}

static void copy_patch(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    (void)instance;
    gf_case patch = {0};
    gf_case_copy_grid(&patch, c);
    keep_any_window(&patch, rng);
    paste_anywhere(c, &patch, rng);
    gf_case_free(&patch);
}

/* Moves each of the four walls by a cell or none, which also slides the grid. */
static void move_walls(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    (void)instance;
    int by[4];
    for (int i = 0; i < 4; i++)
        by[i] = gf_between(rng, -1, 1);
    gf_case_crop(c, by[0], by[1], (int)gf_max(1, c->rows + by[2]),
                 (int)gf_max(1, c->columns + by[3]));
}

static void tile(gf_case *c, int rows, int columns) {
    GF_AUTO(gf_case) tiled = {0};
    gf_case_reset_as(&tiled, (gf_element)c->element, rows, columns);
    for (int top = 0; top < tiled.rows; top += c->rows)
        for (int left = 0; left < tiled.columns; left += c->columns)
            gf_case_paste(&tiled, c, top, left);
    gf_case_copy_grid(c, &tiled);
}

static void tile_to_new_size(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    int rows = 0;
    int columns = 0;
    gf_pick_sides(&rows, &columns, rng, gf_rules_at(instance), instance->domain->max_cells,
                  gf_between(rng, 0, GF_FULL_SCALE));
    tile(c, rows, columns);
}

static void tile_to_the_limits(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    const gf_grid_rules *rules = gf_rules_at(instance);
    if ((int64_t)rules->rows.max * rules->columns.max <= instance->domain->max_cells)
        tile(c, rules->rows.max, rules->columns.max);
    else
        tile_to_new_size(c, rng, instance);
}

/* What makes a count large in one place does so again in the next. */
static void spread_window(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    (void)instance;
    GF_AUTO(gf_case) patch = {0};
    int rows = gf_one_in(rng, 4) ? c->rows : gf_between(rng, 1, (int)gf_min(c->rows, 6));
    int columns = gf_one_in(rng, 4) ? c->columns : gf_between(rng, 1, (int)gf_min(c->columns, 6));
    int top = gf_between(rng, 0, c->rows - rows);
    int left = gf_between(rng, 0, c->columns - columns);
    gf_case_copy_grid(&patch, c);
    gf_case_crop(&patch, top, left, rows, columns);
    if (gf_one_in(rng, 3))
        top = left = 0;
    rows = gf_one_in(rng, 2) ? c->rows - top : gf_between(rng, rows, c->rows - top);
    tile(&patch, rows,
         gf_one_in(rng, 2) ? c->columns - left : gf_between(rng, columns, c->columns - left));
    gf_case_paste(c, &patch, top, left);
}

/* Neighbouring cells change together, as a wall that moves must open and close at once. */
static void change_cluster(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    int row = gf_below(rng, c->rows);
    int column = gf_below(rng, c->columns);
    for (int count = gf_between(rng, 1, 4); count > 0; count--) {
        gf_change_cell(c, gf_index_of(c, row, column), rng, &gf_rules_at(instance)->range);
        row = (int)gf_clamp(row + gf_between(rng, -1, 1), 0, c->rows - 1);
        column = (int)gf_clamp(column + gf_between(rng, -1, 1), 0, c->columns - 1);
    }
}

/* A wall or a corridor, straight or aslant, parts or joins what no few cells could. */
static void draw_line(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    int row = gf_below(rng, c->rows);
    int column = gf_below(rng, c->columns);
    int down = gf_between(rng, -1, 1);
    int right = down == 0 ? 2 * gf_below(rng, 2) - 1 : gf_between(rng, -1, 1);
    size_t first = gf_index_of(c, row, column);
    gf_change_cell(c, first, rng, &gf_rules_at(instance)->range);
    for (int left = gf_between(rng, 2, 2 + (c->rows + c->columns) / 2);
         left > 0 && row >= 0 && row < c->rows && column >= 0 && column < c->columns;
         left--, row += down, column += right)
        gf_set_cell(c, gf_index_of(c, row, column), gf_cell_at(c, first));
}

static void turn(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    (void)instance;
    if (gf_one_in(rng, 2))
        gf_case_mirror(c);
    else
        gf_case_transpose(c);
}

static void swap_values(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    gf_bits a = gf_cell_at(c, (size_t)gf_below(rng, (int)gf_area(c)));
    gf_bits b = gf_pick_any_cell(rng, &gf_rules_at(instance)->range);
    for (size_t i = 0; i < gf_area(c); i++) {
        gf_bits cell = gf_cell_at(c, i);
        gf_set_cell(c, i, cell == a ? b : cell == b ? a : cell);
    }
}

typedef struct {
    gf_place place;
    int skips;
} choice;

static void choose_place(void *context, gf_place place) {
    choice *chosen = context;
    if (chosen->skips-- >= 0)
        chosen->place = place;
}

void gf_paint_at_a_place(const gf_instance *instance, gf_rng *rng) {
    gf_case *c = instance->part;
    choice chosen = {.place.row = GF_NONE, .skips = gf_one_in(rng, 4) ? gf_below(rng, 8) : 0};
    gf_visit_places(instance, choose_place, &chosen);
    if (chosen.place.row == GF_NONE) {
        chosen.place.row = gf_pick_place(rng, c->rows);
        chosen.place.column = gf_pick_place(rng, c->columns);
    }
    GF_AUTO(gf_sketch) sketch = {0};
    gf_begin_sketch(&sketch, c, rng, &gf_rules_at(instance)->range);
    gf_paint_around(sketch.codes, rng, sketch.values, chosen.place.row, chosen.place.column);
    gf_lay_sketch_over(c, &sketch);
}

static void paint_at_a_place(gf_case *c, gf_rng *rng, const gf_instance *instance) {
    (void)c;
    gf_paint_at_a_place(instance, rng);
}

/* The larger a case, the less often it keeps its size. A long side tends to stay long. */
void gf_make_cheap(const gf_instance *instance, gf_rng *rng) {
    gf_case *c = instance->part;
    int cost = (int)(gf_area(c) / CHEAP_AREA);
    if (cost == 0 || gf_one_in(rng, 2 * cost))
        return;
    int few = gf_between(rng, 1, 3);
    if (gf_one_in(rng, 2))
        keep_window(c, rng, (int)gf_min(c->rows, 8), (int)gf_min(c->columns, 24));
    else if (c->rows < c->columns)
        keep_window(c, rng, (int)gf_min(c->rows, few), c->columns);
    else
        keep_window(c, rng, c->rows, (int)gf_min(c->columns, few));
    gf_follow_sides(instance);
}

void gf_mutate_grid(const gf_instance *instance, gf_rng *rng) {
    static mutation *const mutations[] = {
        change_cells,     change_cells,  change_cells,     paint_patch, copy_patch,
        move_walls,       move_walls,    tile_to_new_size, turn,        swap_values,
        paint_at_a_place, move_landmark, break_regularity};
    mutations[gf_below(rng, GF_COUNT(mutations))](instance->part, rng, instance);
    gf_follow_sides(instance);
}

void gf_extend_grid(const gf_instance *instance, gf_rng *rng) {
    static mutation *const mutations[] = {change_cluster, change_cluster, change_cluster,
                                          draw_line,      draw_line,      move_landmark,
                                          spread_window,  spread_window,  tile_to_the_limits};
    mutations[gf_below(rng, GF_COUNT(mutations))](instance->part, rng, instance);
    gf_follow_sides(instance);
}

void gf_cross_grid(const gf_instance *instance, const gf_case *other, gf_rng *rng) {
    GF_AUTO(gf_case) patch = {0};
    gf_case_copy_grid(&patch, other);
    gf_make_cheap(instance, rng);
    keep_any_window(&patch, rng);
    paste_anywhere(instance->part, &patch, rng);
}
