#include "input/places.h"

static bool is_free(const gf_variable *variable) {
    return !variable->is_size && !variable->is_real && !variable->words &&
           variable->grid == GF_NONE;
}

static bool counts_up_to(const gf_variable *variable, int64_t count) {
    const gf_range *range = &variable->range;
    return count > 2 && (range->min == 0 || range->min == 1) &&
           range->max - range->min + 1 == count;
}

static bool is_bounded_by(const gf_layout *layout, int id, const gf_side *side) {
    const gf_variable *variable = &layout->variables[id];
    if (!is_free(variable))
        return false;
    if (side->header == GF_NONE)
        return side->min == side->max && counts_up_to(variable, side->max);
    return layout->terms[variable->most].names == gf_name_bit(side->header);
}

/* Both 1 to N and 2 to N - 1 count from 1. */
static void mark(gf_variable *variable, int grid, gf_axis axis, int64_t count) {
    variable->grid = grid;
    variable->axis = axis;
    variable->origin = variable->range.min > 0 && variable->range.min + variable->range.max > count;
}

/* Two values side by side that a grid's sides bound, or one that a fixed grid's area does. */
static void find_places_in(gf_layout *layout, int grid) {
    const gf_grid_rules *rules = &layout->grids[grid];
    gf_variable *variables = layout->variables;
    for (int id = 0; id + 1 < layout->variable_count; id++) {
        for (int swapped = 0; swapped < 2; swapped++) {
            int row = id + swapped;
            int column = id + !swapped;
            if (!is_bounded_by(layout, row, &rules->rows) ||
                !is_bounded_by(layout, column, &rules->columns))
                continue;
            mark(&variables[row], grid, GF_ROW_AXIS, rules->rows.max);
            mark(&variables[column], grid, GF_COLUMN_AXIS, rules->columns.max);
        }
    }
    int64_t area = (int64_t)rules->rows.max * rules->columns.max;
    bool is_fixed = area == (int64_t)rules->rows.min * rules->columns.min;
    for (int id = 0; is_fixed && id < layout->variable_count; id++)
        if (is_free(&variables[id]) && counts_up_to(&variables[id], area))
            mark(&variables[id], grid, GF_BOTH_AXES, area);
}

void gf_find_places(gf_layout *layout) {
    for (int grid = 0; grid < layout->grid_count; grid++)
        find_places_in(layout, grid);
}

typedef struct {
    const gf_instance *grid;
    int row, column; /* variables; one and the same if it counts cells */
    gf_place_visitor *visit;
    void *context;
} visiting;

static void visit_block(void *context, gf_case *block) {
    const visiting *v = context;
    const gf_layout *layout = &v->grid->domain->layout;
    const gf_case *cells = v->grid->part;
    int64_t row = *gf_value_in(block, layout, v->row) - layout->variables[v->row].origin;
    int64_t column = *gf_value_in(block, layout, v->column) - layout->variables[v->column].origin;
    if (v->row == v->column) {
        row /= cells->columns;
        column %= cells->columns;
    }
    if (row >= 0 && row < cells->rows && column >= 0 && column < cells->columns)
        v->visit(
            v->context,
            (gf_place){(int)row, (int)column, block != v->grid->block, {v->row, v->column}, block});
}

/* Each row goes with the first column of its block that is not taken. */
static int column_for(const gf_layout *layout, int row, gf_names taken) {
    for (int id = 0; id < layout->variable_count; id++)
        if (layout->variables[id].grid == layout->variables[row].grid &&
            layout->variables[id].axis == GF_COLUMN_AXIS && !(taken & gf_name_bit(id)) &&
            gf_repeat_around(layout, id) == gf_repeat_around(layout, row))
            return id;
    return GF_NONE;
}

void gf_visit_places(const gf_instance *grid, gf_place_visitor *visit, void *context) {
    const gf_layout *layout = &grid->domain->layout;
    gf_names taken = 0;
    for (int id = 0; id < layout->variable_count; id++) {
        const gf_variable *variable = &layout->variables[id];
        if (variable->grid != grid->section->grid || variable->axis == GF_COLUMN_AXIS)
            continue;
        int column = variable->axis == GF_BOTH_AXES ? id : column_for(layout, id, taken);
        if (column == GF_NONE)
            continue;
        taken |= gf_name_bit(column);
        gf_visit_blocks(layout, grid->section->parent, grid->block, variable->section, visit_block,
                        &(visiting){grid, id, column, visit, context});
    }
}
