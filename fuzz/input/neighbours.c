#include "input/neighbours.h"

#include "input/numbers.h"
#include "input/random.h"

enum { SMALL = 256, MOST_CHANGES = 6 };

static bool is_constant(const gf_layout *layout, gf_expression expression) {
    return !expression || layout->terms[expression].op == GF_OP_NUMBER;
}

static bool has_free_cells(const gf_layout *layout, const gf_grid_rules *grid) {
    return layout->sections[grid->section].parent == 0 && grid->count_rules == 0 &&
           grid->fixed_rules == 0 && !grid->border.is_given && !grid->connected.is_given &&
           is_constant(layout, grid->least_cell) && is_constant(layout, grid->most_cell);
}

bool gf_has_cheap_neighbours(const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    bool is_free = layout->grid_count == 1 && has_free_cells(layout, layout->grids) &&
                   layout->constraint_count == 0 && !domain->sim->repair;
    for (int id = 0; id < layout->variable_count; id++)
        is_free = is_free && !layout->variables[id].has_dependent_limits;
    return is_free && domain->max_cells <= SMALL && !gf_has_steps(layout);
}

void gf_make_neighbour(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    const gf_grid_rules *rules = gf_first_grid(domain);
    gf_case *grid = gf_part(c, &domain->layout.sections[rules->section]);
    for (int changes = gf_between(rng, 1, MOST_CHANGES); changes > 0; changes--) {
        size_t at = (size_t)gf_below(rng, (int)gf_area(grid));
        if (gf_holds_codes(rules))
            grid->cells[at] = (gf_cell)gf_below(rng, rules->values);
        else
            gf_change_cell(grid, at, rng, &rules->range);
    }
}
