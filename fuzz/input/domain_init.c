/* Making a domain of a shape or a layout, and the limits that were asked for. */
#include "input/domain.h"

#include "input/arrays.h"
#include "input/draw.h"
#include "input/grid.h"
#include "input/shape_moves.h"

#include <inttypes.h>

int gf_domain_find(const gf_domain *domain, const char *name) {
    for (int i = 0; i < domain->limit_count; i++)
        if (strcmp(domain->limits[i].name, name) == 0)
            return i;
    return -1;
}

int64_t gf_domain_max(const gf_domain *domain, const char *name) {
    int index = gf_domain_find(domain, name);
    return index < 0 ? 0 : domain->limits[index].max;
}

static int64_t max_in_scope(const gf_limit *limit, gf_scope scope) {
    int64_t own = limit->own_max ? limit->own_max : limit->max;
    if (scope == GF_SCOPE_JUDGE)
        return limit->max;
    return scope == GF_SCOPE_FILE && limit->file_max ? limit->file_max : own;
}

static int64_t most_that_may_be_asked(const gf_domain *domain, int index) {
    const gf_shape *shape = &domain->sim->shape;
    int count = domain->layout.variable_count;
    if (!domain->layout.is_shape ||
        (index < count && domain->layout.variables[index].section > gf_first_grid(domain)->section))
        return domain->layout.variables[index].range.max;
    return max_in_scope(index < count ? &shape->header[index] : &shape->options[index - count],
                        GF_SCOPE_FILE);
}

static bool add_limits(gf_domain *domain, const gf_limit *limits, int most, gf_error *error) {
    for (const gf_limit *limit = limits; limit < limits + most && limit->name; limit++) {
        if (gf_domain_find(domain, limit->name) >= 0)
            return gf_fail(error, "header: '%s' is named twice", limit->name);
        if (limit->min > limit->max)
            return gf_fail(error, "limits.%s: the range %" PRId64 " to %" PRId64 " is empty",
                           limit->name, limit->min, limit->max);
        domain->limits[domain->limit_count++] =
            (gf_range){limit->name, limit->min, max_in_scope(limit, domain->scope)};
    }
    return true;
}

static bool lower_cells(gf_grid_rules *grid, const char *value, gf_error *error) {
    GF_AUTO(gf_text) range = {0};
    gf_bits cell = 0;
    gf_text_cells(&range, grid);
    if (gf_holds_codes(grid) || gf_is_float(grid->range.element))
        return gf_fail(error, "--limit %s: only a wide range of whole numbers can be moved",
                       grid->name);
    if (!gf_parse_cell(&cell, grid, value, strlen(value)))
        return gf_fail(error, "--limit %s=%s: expected a whole number from %s", grid->name, value,
                       range.data);
    grid->range.highest = gf_rank_of(grid->range.element, cell);
    return true;
}

static bool move_limit(gf_domain *domain, char *word, gf_error *error) {
    char *value = strchr(word, '=');
    if (!value)
        return gf_fail(error, "--limit %s: expected NAME=MAX", word);
    *value++ = '\0';
    int index = gf_domain_find(domain, word);
    const gf_array *array = gf_array_named(&domain->layout, word);
    if (array && array->grid != GF_NONE)
        return lower_cells(&domain->layout.grids[array->grid], value, error);
    if (index < 0) {
        gf_text names = {0};
        for (int i = 0; i < domain->limit_count; i++)
            gf_text_printf(&names, " %s", domain->limits[i].name);
        gf_set_error(error, "%s has no such limit as '%s'; it has:%s", domain->sim->name, word,
                     names.size ? names.data : " none");
        gf_text_free(&names);
        return false;
    }
    const gf_variable *variable = &domain->layout.variables[index];
    if (variable->words || variable->is_real)
        return gf_fail(error, "--limit %s: only a range of whole numbers can be moved", word);
    gf_range *range = &domain->limits[index];
    int64_t most = most_that_may_be_asked(domain, index);
    if (!gf_parse_integer(&range->max, value, strlen(value)) || range->max < range->min ||
        range->max > most)
        return gf_fail(error, "--limit %s=%s: expected a whole number from %" PRId64 " to %" PRId64,
                       word, value, range->min, most);
    return true;
}

static bool move_limits(gf_domain *domain, const char *limits, gf_error *error) {
    gf_list words = {0};
    gf_list_add_words(&words, limits ? limits : "");
    bool ok = true;
    for (size_t i = 0; ok && i < words.count; i++)
        ok = move_limit(domain, words.items[i], error);
    gf_list_free(&words);
    return ok;
}

static bool resolve_side(gf_side *side, const gf_domain *domain, const char *key, const char *name,
                         gf_error *error) {
    if (!name)
        return gf_fail(error, "%s: is missing; give a header name or a number", key);
    gf_range range = {0};
    side->header = gf_domain_find(domain, name);
    if (side->header >= domain->layout.variable_count)
        return gf_fail(error, "%s: '%s' is an option, and not a name in the header", key, name);
    if (side->header >= 0)
        range = domain->limits[side->header];
    else if (gf_parse_integer(&range.min, name, strlen(name)))
        range.max = range.min;
    else
        return gf_fail(error, "%s: '%s' is neither a name in the header nor a number", key, name);
    if (range.min < 1 || range.max > GF_MAX_SIDE)
        return gf_fail(error, "%s: '%s' must stay between 1 and %d", key, name, GF_MAX_SIDE);
    side->min = (int)range.min;
    side->max = (int)range.max;
    return true;
}

/* Looks at growing squares of sizes, so that the size found is a small one. */
static bool find_safe_size(gf_domain *domain, const gf_grid_rules *grid) {
    enum { REACH = 1100 };
    bool square = grid->rows.header >= 0 && grid->rows.header == grid->columns.header;
    for (int reach = 0; reach < REACH; reach++) {
        for (int other = square ? 2 * reach : 0; other <= 2 * reach; other++) {
            int rows = grid->rows.min + (other % 2 ? other / 2 : reach);
            int columns = grid->columns.min + (other % 2 ? reach : other / 2);
            domain->safe_rows = rows;
            domain->safe_columns = columns;
            if (rows <= grid->rows.max && columns <= grid->columns.max &&
                gf_size_can_obey(grid, rows, columns))
                return true;
        }
    }
    return false;
}

static const int64_t most_cells[] = {[GF_SCOPE_JUDGE] = 1 << 22,
                                     [GF_SCOPE_OWN] = GF_MAX_FUZZED_CELLS,
                                     [GF_SCOPE_FILE] = GF_MAX_FILE_CELLS};

static bool resolve_sizes(gf_domain *domain, const gf_grid_rules *grid, gf_error *error) {
    if (!find_safe_size(domain, grid)) {
        gf_grid_rules uncounted = *grid;
        uncounted.count_rules = 0;
        if (find_safe_size(domain, &uncounted))
            return gf_fail(error, "counts: no grid within the limits can meet them");
        return gf_fail(error, "fixed: at every size, a cell lies outside the grid or clashes with "
                              "another or with the border");
    }
    domain->safe_size = (int64_t)domain->safe_rows * domain->safe_columns;
    if (domain->safe_size > most_cells[GF_SCOPE_JUDGE])
        return gf_fail(error, "limits: the smallest grid has more than 2^22 cells");
    const gf_layout *layout = &domain->layout;
    domain->layout.most_size = (int64_t)grid->rows.max * grid->columns.max +
                               layout->sections[0].part_count +
                               layout->terms[layout->sections[layout->moves].count].max;
    domain->max_cells =
        gf_min(domain->layout.most_size, gf_max(most_cells[domain->scope], domain->safe_size));
    return true;
}

static void mark_sides(gf_layout *layout, const gf_grid_rules *grid) {
    const int sides[] = {grid->rows.header, grid->columns.header};
    for (size_t i = 0; i < GF_COUNT(sides); i++) {
        if (sides[i] != GF_NONE) {
            layout->variables[sides[i]].is_size = true;
            layout->variables[sides[i]].is_squared = sides[0] == sides[1];
        }
    }
}

/* A shape is a line, if it has a header, and a grid. */
static bool use_shape(gf_domain *domain, const gf_shape *shape, const char *limits,
                      gf_error *error) {
    gf_layout *layout = &domain->layout;
    gf_layout_init(layout);
    layout->is_shape = true;
    if (!add_limits(domain, shape->header, GF_MAX_HEADER, error))
        return false;
    gf_section *line = domain->limit_count ? gf_add_section(layout, 0, &gf_line_kind) : NULL;
    for (int i = 0; i < domain->limit_count; i++)
        gf_add_variable(layout, line, domain->limits[i]);
    layout->clock = shape->clock ? gf_domain_find(domain, shape->clock) : GF_NONE;
    if (shape->clock && layout->clock == GF_NONE)
        return gf_fail(error, "clock: '%s' is not a name in the header", shape->clock);
    gf_grid_rules *grid = &layout->grids[layout->grid_count++];
    grid->section = layout->section_count;
    gf_add_section(layout, 0, &gf_grid_kind);
    if (shape->moves.count && !gf_add_shape_moves(domain, &shape->moves, error))
        return false;
    if (!add_limits(domain, shape->options, GF_MAX_OPTIONS, error) ||
        !move_limits(domain, limits, error) ||
        !resolve_side(&grid->rows, domain, "rows", shape->rows, error) ||
        !resolve_side(&grid->columns, domain, "columns", shape->columns, error))
        return false;
    mark_sides(layout, grid);
    return gf_grid_rules_of(grid, shape, error) && resolve_sizes(domain, grid, error);
}

static bool use_layout(gf_domain *domain, const gf_layout *layout, const char *limits,
                       gf_error *error) {
    domain->layout = *layout;
    for (int i = 0; i < layout->variable_count; i++)
        domain->limits[domain->limit_count++] = layout->variables[i].range;
    if (!move_limits(domain, limits, error))
        return false;
    for (gf_grid_rules *grid = domain->layout.grids;
         grid < domain->layout.grids + layout->grid_count; grid++)
        for (gf_side *side = &grid->rows; side; side = side == &grid->rows ? &grid->columns : NULL)
            if (side->header != GF_NONE)
                side->max = (int)domain->limits[side->header].max;
    domain->max_cells = domain->safe_room = gf_min(layout->most_size, most_cells[GF_SCOPE_JUDGE]);
    if (!gf_find_safe_case(domain, error))
        return false;
    if (domain->scope == GF_SCOPE_FILE)
        domain->max_cells = gf_min(layout->most_size, GF_MAX_FILE_CELLS);
    return true;
}

bool gf_domain_init(gf_domain *domain, const gf_simulation *sim, gf_scope scope, const char *limits,
                    gf_error *error) {
    *domain = (gf_domain){.sim = sim, .scope = scope};
    return sim->shape.layout ? use_layout(domain, sim->shape.layout, limits, error)
                             : use_shape(domain, &sim->shape, limits, error);
}
