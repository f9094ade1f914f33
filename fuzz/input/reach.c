#include "input/reach.h"

enum { NO_SHARE = 0, WHOLE_SHARE = 5 };

static bool has_extent(int64_t min, int64_t max, int extent) {
    enum { ENOUGH_FOR_ALL = 6 };
    for (int64_t value = min; value <= max; value++)
        if (max - min >= ENOUGH_FOR_ALL || gf_extent_class(value, min, max) == extent)
            return true;
    return false;
}

static bool has_share(int64_t least_whole, int64_t most_whole, int share) {
    for (int64_t whole = least_whole; whole <= most_whole; whole++)
        for (int64_t part = 0; part <= whole; part++)
            if (gf_share_class((size_t)part, (size_t)whole) == share)
                return true;
    return false;
}

static bool has_simplest_border(const gf_grid_rules *grid) {
    return grid->border.is_given && grid->border.cell == gf_simplest_cell(&grid->range);
}

/* As when a move's cell must be empty. */
static bool needs_simplest_cell(const gf_layout *layout, const gf_grid_rules *grid) {
    int64_t simplest = gf_meaning_of_cell(grid, gf_simplest_cell(&grid->range));
    for (int i = 0; i < layout->constraint_count; i++) {
        const gf_term *term = &layout->terms[layout->constraints[i].expression];
        const gf_term *cell = &layout->terms[term->left];
        const gf_term *value = &layout->terms[term->right];
        if (term->op == GF_OP_EQUAL && cell->op == GF_OP_CELL &&
            cell->number == grid - layout->grids && value->op == GF_OP_NUMBER &&
            value->number == simplest &&
            layout->sections[layout->constraints[i].section].parent ==
                layout->sections[grid->section].parent)
            return true;
    }
    return has_simplest_border(grid);
}

static bool grid_can_show(const gf_layout *layout, const gf_grid_rules *grid, int feature,
                          int value) {
    int64_t least = (int64_t)grid->rows.min * grid->columns.min;
    int64_t most = (int64_t)grid->rows.max * grid->columns.max;
    switch (feature) {
    case GF_FEATURE_HEIGHT:
        return has_extent(grid->rows.min, grid->rows.max, value);
    case GF_FEATURE_WIDTH:
        return has_extent(grid->columns.min, grid->columns.max, value);
    case GF_FEATURE_RUN:
        return grid->columns.max >= 1 << value;
    case GF_FEATURE_NEIGHBOURS:
        return value <= gf_min(grid->rows.max - 1, 2) + gf_min(grid->columns.max - 1, 2);
    case GF_FEATURE_RIM:
        if (grid->border.is_given)
            return value == (has_simplest_border(grid) ? NO_SHARE : WHOLE_SHARE);
        break;
    default:
        if (value == WHOLE_SHARE
                ? needs_simplest_cell(layout, grid)
                : value == NO_SHARE && grid->border.is_given && !has_simplest_border(grid))
            return false;
    }
    return grid->values > 1 ? has_share(least, most, value) : value == NO_SHARE;
}

static bool list_can_show(const gf_layout *layout, const gf_section *repeat, int extent) {
    const gf_term *most = &layout->terms[repeat->count];
    const gf_term *least = repeat->least ? &layout->terms[repeat->least] : most;
    return has_extent(gf_max(0, least->min), most->max, extent);
}

bool gf_can_show(const gf_observer *observer, int feature, int value) {
    const gf_domain *domain = observer->domain;
    const gf_layout *layout = &domain->layout;
    if (observer->features == domain->sim->features)
        return !domain->sim->can_show || domain->sim->can_show(domain, feature, value);
    for (const gf_section *section = layout->sections + 1;
         section < layout->sections + layout->section_count; section++)
        if (feature == GF_FEATURE_ROUNDS
                ? section->kind == &gf_repeat_kind && list_can_show(layout, section, value)
                : section->kind == &gf_grid_kind &&
                      grid_can_show(layout, &layout->grids[section->grid], feature, value))
            return true;
    return false;
}
