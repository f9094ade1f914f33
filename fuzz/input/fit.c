/* Bringing any case into a domain. Generators, mutators and the shrinker all end here, so none of
 * them has to know the rules. */
#include "input/draw.h"
#include "input/grid.h"
#include "input/shape_moves.h"

static int toward(int value, int goal) {
    return value + (value < goal) - (value > goal);
}

/* A simulation in C changes a grid's size, and leaves the header to us. */
static void follow_grid(gf_case *c, const gf_domain *domain) {
    const gf_grid_rules *grid = gf_first_grid(domain);
    int rows = (int)gf_clamp(c->rows, grid->rows.min, grid->rows.max);
    int columns = (int)gf_clamp(c->columns, grid->columns.min, grid->columns.max);
    bool has_rules = grid->count_rules > 0 || grid->fixed_rules > 0;
    if (grid->rows.header != GF_NONE && grid->rows.header == grid->columns.header)
        rows = columns = (int)gf_min(rows, columns);
    while ((int64_t)rows * columns > domain->max_cells ||
           (has_rules && !gf_size_can_obey(grid, rows, columns))) {
        rows = toward(rows, domain->safe_rows);
        columns = toward(columns, domain->safe_columns);
    }
    if (rows != c->rows || columns != c->columns)
        gf_case_crop(c, 0, 0, rows, columns);
    if (domain->layout.variable_count == 0)
        memset(c->header, 0, sizeof c->header);
    gf_instance instance = gf_instance_of(domain, grid->section, c);
    gf_follow_sides(&instance);
    if (domain->layout.moves)
        gf_follow_moves(c, domain);
}

void gf_repair(gf_case *c, const gf_domain *domain) {
    if (!domain->sim->repair)
        return;
    domain->sim->repair(c, domain);
    if (domain->layout.moves)
        gf_follow_moves(c, domain);
}

bool gf_try_to_fit(gf_case *c, const gf_domain *domain) {
    gf_walk walk = {0};
    if (domain->layout.is_shape)
        follow_grid(c, domain);
    if (!gf_walk_case(&walk, domain, c, GF_FIT))
        return false;
    gf_repair(c, domain);
    return true;
}

void gf_fit(gf_case *c, const gf_domain *domain) {
    if (!gf_try_to_fit(c, domain))
        gf_draw_safe_case(c, domain);
}

bool gf_contains(const gf_domain *domain, const gf_case *c) {
    GF_AUTO(gf_case) fitted = {0};
    gf_case_copy(&fitted, c);
    return gf_try_to_fit(&fitted, domain) && gf_case_equal(&fitted, c);
}
