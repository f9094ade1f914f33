#include "input/fullness.h"

#include "input/instances.h"
#include "input/numbers.h"
#include "input/rounds.h"

/* The one that most cells have, if there is one; else a common one. */
static gf_bits ground_of(const gf_case *grid) {
    gf_bits ground = 0;
    for (size_t i = 0, lead = 0; i < gf_area(grid); i++) {
        ground = lead == 0 ? gf_cell_at(grid, i) : ground;
        lead = gf_cell_at(grid, i) == ground ? lead + 1 : lead - 1;
    }
    return ground;
}

int64_t gf_fullness_of(const gf_case *c) {
    int64_t unlike[2] = {0};
    gf_bits ground = ground_of(c);
    for (size_t i = 0; i < gf_area(c); i++) {
        unlike[0] += gf_cell_at(c, i) != ground;
        unlike[1] += gf_cell_at(c, i) != 0;
    }
    int64_t fullness = gf_min(unlike[0], unlike[1]) + (int64_t)c->part_count;
    for (size_t i = 0; i < c->part_count; i++)
        fullness += gf_fullness_of(&c->parts[i]);
    return fullness;
}

static void thin_grid(gf_case *grid, gf_rng *rng) {
    int way = gf_below(rng, 4);
    int edge = gf_between(rng, 0, grid->rows);
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++)
            if (way == 0 ? row < edge : way == 1 ? row >= edge : gf_one_in(rng, 2))
                gf_set_cell(grid, gf_index_of(grid, row, column), 0);
}

void gf_thin_out(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    for (int id = 1; id < layout->section_count; id++) {
        gf_instance instance;
        if (!gf_pick_instance(&instance, c, id, rng, domain))
            continue;
        if (instance.section->kind == &gf_grid_kind)
            thin_grid(instance.part, rng);
        else if (instance.section->kind == &gf_repeat_kind && id != layout->moves)
            gf_keep_rounds(&instance, (instance.part->part_count + 1) / 2);
    }
}

/* Half of the time it lies beside a filled one, since rules often want things to touch. */
static void fill_a_cell(const gf_instance *instance, gf_rng *rng) {
    gf_case *grid = instance->part;
    int area = (int)gf_area(grid);
    int values = gf_rules_at(instance)->values;
    const gf_cell_range *range = &gf_rules_at(instance)->range;
    gf_bits ground = gf_one_in(rng, 2) ? gf_simplest_cell(range) : ground_of(grid);
    const int steps[] = {-1, 1, -grid->columns, grid->columns};
    int step = gf_one_in(rng, 2) ? steps[gf_below(rng, 4)] : 0;
    for (int tries = 0; tries < 32 && values > 1; tries++) {
        int at = gf_below(rng, area);
        bool touches =
            at + step >= 0 && at + step < area && gf_cell_at(grid, (size_t)at + step) != ground;
        if (gf_cell_at(grid, (size_t)at) == ground && (step == 0 || touches || tries > 24)) {
            gf_set_cell(grid, (size_t)at,
                        range->element == GF_CODES
                            ? (ground + (gf_bits)gf_between(rng, 1, values - 1)) % (gf_bits)values
                            : gf_pick_any_cell(rng, range));
            return;
        }
    }
}

bool gf_fill_a_little(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    gf_instance instance;
    if (layout->grid_count == 0 ||
        !gf_pick_instance(&instance, c, layout->grids[gf_below(rng, layout->grid_count)].section,
                          rng, domain) ||
        gf_area(instance.part) == 0)
        return false;
    gf_case *grid = instance.part;
    const gf_grid_rules *rules = gf_rules_at(&instance);
    bool is_by_row = gf_one_in(rng, 2);
    int is_before = gf_below(rng, 2);
    if ((is_by_row ? grid->rows < rules->rows.max : grid->columns < rules->columns.max) &&
        gf_one_in(rng, 4)) {
        gf_case_crop(grid, -(is_by_row && is_before), -(!is_by_row && is_before),
                     grid->rows + is_by_row, grid->columns + !is_by_row);
        gf_follow_sides(&instance);
    }
    do
        fill_a_cell(&instance, rng);
    while (gf_one_in(rng, 4));
    return true;
}
