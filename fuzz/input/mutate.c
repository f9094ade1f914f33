/* Generic mutations and crossover: moves on the grid rather than on its bytes. */
#include "input/generate.h"

/* Engines keep some large cases, and would spend most of their time near them. */
enum { CHEAP_AREA = 400 };

typedef void mutation(gf_case *c, gf_rng *rng, const gf_domain *domain);

static void paste(gf_case *c, const gf_case *patch, int top, int left) {
    for (int row = 0; row < patch->rows && top + row < c->rows; row++)
        for (int column = 0; column < patch->columns && left + column < c->columns; column++)
            *gf_at(c, top + row, left + column) = *gf_at(patch, row, column);
}

static void paste_anywhere(gf_case *c, const gf_case *patch, gf_rng *rng) {
    int top = gf_pick_place(rng, c->rows);
    paste(c, patch, top, gf_pick_place(rng, c->columns));
}

static void keep_window(gf_case *c, gf_rng *rng, int rows, int columns) {
    int top = gf_between(rng, 0, c->rows - rows);
    gf_case_crop(c, top, gf_between(rng, 0, c->columns - columns), rows, columns);
}

static void keep_any_window(gf_case *c, gf_rng *rng) {
    int rows = gf_between(rng, 1, c->rows);
    keep_window(c, rng, rows, gf_between(rng, 1, c->columns));
}

static void change_cells(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    for (int count = gf_between(rng, 1, 3); count > 0; count--) {
        int row = gf_pick_place(rng, c->rows);
        gf_cell *cell = gf_at(c, row, gf_pick_place(rng, c->columns));
        gf_cell value = gf_pick_cell(rng, domain);
        *cell = value != *cell ? value : (gf_cell)((value + 1) % domain->values);
    }
}

static void change_header(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    for (int i = 0; i < domain->header_count; i++) {
        if (gf_one_in(rng, 2))
            c->header[i] = gf_pick_number(rng, &domain->limits[i], GF_FULL_SCALE);
        else
            c->header[i] += gf_between(rng, -4, 4);
    }
}

static void paint_patch(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    gf_case patch = {0};
    int rows = gf_between(rng, 1, c->rows);
    gf_case_reset(&patch, rows, gf_between(rng, 1, c->columns));
    gf_paint(&patch, rng, domain);
    paste_anywhere(c, &patch, rng);
    gf_case_free(&patch);
}

static void copy_patch(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    (void)domain;
    gf_case patch = {0};
    gf_case_copy(&patch, c);
    keep_any_window(&patch, rng);
    paste_anywhere(c, &patch, rng);
    gf_case_free(&patch);
}

/* Moves each of the four walls by a cell or none, which also slides the grid. */
static void move_walls(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    (void)domain;
    int by[4];
    for (int i = 0; i < 4; i++)
        by[i] = gf_between(rng, -1, 1);
    gf_case_crop(c, by[0], by[1], (int)gf_max(1, c->rows + by[2]),
                 (int)gf_max(1, c->columns + by[3]));
}

static void tile_to_new_size(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    gf_case tiled = {0};
    gf_pick_size(&tiled, rng, domain, gf_between(rng, 0, GF_FULL_SCALE));
    memcpy(tiled.header, c->header, sizeof c->header);
    for (int top = 0; top < tiled.rows; top += c->rows)
        for (int left = 0; left < tiled.columns; left += c->columns)
            paste(&tiled, c, top, left);
    gf_case_free(c);
    *c = tiled;
}

static void turn(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    (void)domain;
    if (gf_one_in(rng, 2))
        gf_case_mirror(c);
    else
        gf_case_transpose(c);
}

static void swap_values(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    gf_cell a = c->cells[gf_below(rng, (int)gf_area(c))];
    gf_cell b = gf_pick_cell(rng, domain);
    for (size_t i = 0; i < gf_area(c); i++)
        c->cells[i] = c->cells[i] == a ? b : c->cells[i] == b ? a : c->cells[i];
}

/* The larger a case, the less often it keeps its size. A long side tends to stay long. */
static void make_cheap(gf_case *c, gf_rng *rng) {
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
}

void gf_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    static mutation *const mutations[] = {
        change_cells, change_cells, change_cells, change_header,    change_header, paint_patch,
        copy_patch,   move_walls,   move_walls,   tile_to_new_size, turn,          swap_values};
    /* A fresh case now and then, so that an engine finds whatever the generators can. */
    if (gf_one_in(rng, 16)) {
        gf_generate_at(c, rng, domain, (int)gf_min(gf_below(rng, 120), GF_FULL_SCALE));
        return;
    }
    make_cheap(c, rng);
    do {
        gf_fit(c, domain);
        if (!domain->sim->mutate || !domain->sim->mutate(c, rng, domain))
            mutations[gf_below(rng, GF_COUNT(mutations))](c, rng, domain);
    } while (gf_one_in(rng, 3));
    gf_fit(c, domain);
}

void gf_cross(gf_case *c, const gf_case *other, gf_rng *rng, const gf_domain *domain) {
    if (!domain->sim->cross || !domain->sim->cross(c, other, rng)) {
        gf_case patch = {0};
        gf_case_copy(&patch, other);
        make_cheap(c, rng);
        keep_any_window(&patch, rng);
        paste_anywhere(c, &patch, rng);
        gf_case_free(&patch);
        if (gf_one_in(rng, 2))
            memcpy(c->header, other->header, sizeof c->header);
    }
    gf_fit(c, domain);
}
