/* A grid of cells. */
#include "input/grid.h"
#include "input/numbers.h"
#include "input/paint_numbers.h"
#include "input/scanner.h"
#include "input/situations.h"

static void write_grid(gf_text *text, const gf_instance *instance) {
    gf_write_grid(text, gf_rules_at(instance), instance->part);
}

static int64_t longest_text(const gf_domain *domain, const gf_section *section) {
    const gf_grid_rules *grid = &domain->layout.grids[section->grid];
    size_t widest = gf_holds_codes(grid) ? 1 : gf_widest_element(grid->range.element);
    GF_AUTO(gf_text) symbol = {0};
    for (gf_bits cell = 0; gf_holds_codes(grid) && cell <= grid->range.highest; cell++) {
        gf_text_truncate(&symbol, 0);
        gf_text_cell(&symbol, grid, cell);
        widest = symbol.size > widest ? symbol.size : widest;
    }
    int64_t rows = gf_min(section->most_instances * grid->rows.max, domain->max_cells);
    return rows + gf_min(rows * grid->columns.max, domain->max_cells) *
                      (int64_t)(widest + strlen(grid->separator));
}

static bool find_side(int *side, gf_walk *walk, const gf_side *fixed, gf_expression expression) {
    int64_t value = fixed->header == GF_NONE ? fixed->min : *walk->known.values[fixed->header];
    bool known = gf_evaluate(&value, &walk->known, expression);
    *side = (int)gf_clamp(value, 0, GF_MAX_SIDE);
    return known && value >= 1 && value <= GF_MAX_SIDE;
}

typedef struct {
    int layers, rows, columns; /* as in a gf_case */
} grid_size;

static bool find_size(grid_size *size, gf_walk *walk, const gf_grid_rules *grid) {
    size->layers = 0;
    return find_side(&size->rows, walk, &grid->rows, grid->rows_are) &&
           find_side(&size->columns, walk, &grid->columns, grid->columns_are) &&
           (!grid->layers_are ||
            find_side(&size->layers, walk, &(gf_side){GF_NONE, 1, 1}, grid->layers_are));
}

/* People count from 1, and from -1 at the far end. */
static bool find_place(int *place, gf_walk *walk, gf_expression expression) {
    int64_t value = 0;
    if (!expression)
        return true;
    if (!gf_evaluate(&value, &walk->known, expression) || value == 0)
        return false;
    *place = (int)gf_clamp(value - (value > 0), -GF_MAX_SIDE - 1, GF_MAX_SIDE);
    return true;
}

static uint64_t rank_of_number(const gf_grid_rules *grid, int64_t number) {
    gf_element element = grid->range.element;
    return gf_holds_codes(grid) ? (uint64_t)(number - grid->cell_min)
                                : gf_rank_of(element, gf_bits_of_integer(element, number));
}

static bool settle_range(gf_grid_rules *grid, gf_walk *walk) {
    gf_cell_range *range = &grid->range;
    int64_t ends[2] = {0};
    if (!gf_evaluate(&ends[0], &walk->known, grid->least_cell) ||
        !gf_evaluate(&ends[1], &walk->known, grid->most_cell))
        return false;
    if (grid->least_cell)
        range->lowest = rank_of_number(grid, ends[0]);
    if (grid->most_cell)
        range->highest = gf_shorter(range->highest, rank_of_number(grid, ends[1]));
    return range->lowest <= range->highest &&
           !(grid->least_cell && grid->most_cell && ends[0] > ends[1]);
}

/* Turns the rules' expressions into numbers. */
static bool settle(gf_grid_rules *grid, gf_walk *walk) {
    bool ok = settle_range(grid, walk);
    for (gf_count_rule *rule = grid->counts; ok && rule < grid->counts + grid->count_rules;
         rule++) {
        ok = gf_evaluate(&rule->min, &walk->known, rule->least) &&
             gf_evaluate(&rule->max, &walk->known, rule->most) && rule->min <= rule->max;
        rule->min = gf_clamp(rule->min, 0, GF_MAX_FILE_CELLS + 1);
        rule->max = gf_clamp(rule->max, -1, GF_MAX_FILE_CELLS + 1);
    }
    for (int i = 0; ok && i < grid->fixed_rules; i++)
        ok = find_place(&grid->fixed[i].row, walk, grid->fixed[i].row_is) &&
             find_place(&grid->fixed[i].column, walk, grid->fixed[i].column_is);
    return ok;
}

static bool has_expressions(const gf_walk *walk, const gf_grid_rules *grid) {
    const gf_term *terms = walk->layout->terms;
    return grid->rows_are && (grid->count_rules > 0 || grid->fixed_rules > 0 ||
                              terms[grid->least_cell].op != GF_OP_NUMBER ||
                              terms[grid->most_cell].op != GF_OP_NUMBER);
}

static bool fit_cells(gf_case *c, gf_walk *walk, const gf_grid_rules *grid) {
    if (!has_expressions(walk, grid))
        return gf_fit_cells(c, grid);
    gf_grid_rules settled = *grid;
    return settle(&settled, walk) && gf_fit_cells(c, &settled);
}

static gf_fitting fit(gf_walk *walk, const gf_instance *instance) {
    const gf_grid_rules *grid = gf_rules_at(instance);
    gf_case *c = instance->part;
    grid_size size;
    if (!find_size(&size, walk, grid) ||
        (int64_t)size.rows * size.columns > walk->domain->max_cells - walk->size)
        return gf_unmet(walk, instance->section->key);
    if (c->element != (int)grid->range.element)
        gf_case_reset_as(c, grid->range.element, 0, 0);
    if (size.rows != c->rows || size.columns != c->columns || size.layers != c->layers)
        gf_case_resize(c, size.layers, size.rows, size.columns);
    walk->size += (int64_t)gf_area(c);
    return fit_cells(c, walk, grid) ? GF_FITS : gf_unmet(walk, instance->section->key);
}

/* One that is too large gets the rows that there is room for, which a shape's header can follow. */
static bool make_room(gf_walk *walk, const gf_instance *instance) {
    grid_size size;
    if (!find_size(&size, walk, gf_rules_at(instance)))
        return false;
    int64_t room = (walk->domain->max_cells - walk->size) / size.columns;
    if (room < size.rows && !walk->layout->is_shape)
        return false;
    gf_case_reset_as(instance->part, gf_rules_at(instance)->range.element,
                     (int)gf_clamp(room, 1, size.rows), size.columns);
    instance->part->layers = size.layers;
    return true;
}

/* Code that takes two grids of numbers often goes another way where they are equal, or nearly. */
static bool copy_earlier_grid(gf_walk *walk, const gf_instance *instance) {
    gf_case *c = instance->part;
    if (instance->section->grid == 0 || c->element == GF_CODES || !gf_one_in(walk->rng, 8))
        return false;
    const gf_case *earlier = walk->known.grids[gf_below(walk->rng, instance->section->grid)];
    if (!earlier || earlier->element != c->element)
        return false;
    gf_case_paste(c, earlier, 0, 0);
    while (gf_one_in(walk->rng, 2))
        gf_change_cell(c, gf_random(walk->rng) % gf_area(c), walk->rng,
                       &gf_rules_at(instance)->range);
    return true;
}

static gf_fitting generate(gf_walk *walk, const gf_instance *instance) {
    const gf_grid_rules *grid = gf_rules_at(instance);
    gf_grid_rules settled;
    gf_case *c = instance->part;
    if (has_expressions(walk, grid)) {
        settled = *grid;
        grid = &settled;
    }
    if (!make_room(walk, instance) || (grid == &settled && !settle(&settled, walk)))
        return gf_unmet(walk, instance->section->key);
    if (!copy_earlier_grid(walk, instance))
        gf_paint_cells(c, walk->rng, &grid->range);
    gf_bits end = gf_bits_at_rank(
        grid->range.element, walk->lean_of_cells > 0 ? grid->range.highest : grid->range.lowest);
    for (size_t i = 0; walk->lean_of_cells != 0 && i < gf_area(c); i++)
        if (!walk->leans_loosely || !gf_one_in(walk->rng, 8))
            gf_set_cell(c, i, end);
    return fit(walk, instance);
}

static gf_fitting enumerate(gf_walk *walk, const gf_instance *instance) {
    const gf_grid_rules *grid = gf_rules_at(instance);
    gf_grid_rules settled;
    grid_size size;
    if (has_expressions(walk, grid)) {
        settled = *grid;
        grid = &settled;
    }
    if (!find_size(&size, walk, grid) || (grid == &settled && !settle(&settled, walk)) ||
        !gf_has_room_for(walk->odometer, (int64_t)size.rows * size.columns))
        return GF_DOES_NOT_FIT;
    gf_case_reset_as(instance->part, grid->range.element, size.rows, size.columns);
    instance->part->layers = size.layers;
    walk->size += (int64_t)gf_area(instance->part);
    walk->odometer->size += (int64_t)gf_area(instance->part);
    return gf_enumerate_cells(instance->part, grid, walk->odometer) ? GF_FITS : GF_DOES_NOT_FIT;
}

static gf_fitting decode(gf_walk *walk, const gf_instance *instance) {
    if (!make_room(walk, instance))
        return gf_unmet(walk, instance->section->key);
    gf_decode_grid(instance->part, gf_rules_at(instance), &walk->at, walk->end);
    return fit(walk, instance);
}

/* The grid grows as rows arrive, so a header alone allocates nothing large. */
static bool read_rows(gf_case *c, gf_stream *stream) {
    gf_case_reset_as(c, stream->grid->range.element, 1, stream->header.columns);
    for (int row = 0; row < stream->header.rows; row++) {
        if (row == c->rows)
            gf_case_crop(c, 0, 0, (int)gf_min(stream->header.rows, 4 * (int64_t)row), c->columns);
        if (!gf_read_row(stream, gf_bytes_at(c, row, 0)))
            return false;
    }
    return true;
}

static bool obeys(gf_walk *walk, const gf_instance *instance) {
    GF_AUTO(gf_case) fitted = {0};
    const gf_case *c = instance->part;
    gf_case_copy_grid(&fitted, c);
    return (fit_cells(&fitted, walk, gf_rules_at(instance)) &&
            memcmp(fitted.cells, c->cells, gf_bytes_of(c, gf_area(c))) == 0) ||
           gf_refuse(
               walk->stream, gf_string(&walk->stream->lines->line),
               "the grid %s, which ends here, breaks its range of cells, counts, border, fixed "
               "cells or \"connected\"",
               gf_rules_at(instance)->name);
}

/* A shape's rules are no part of its text's form: a file that breaks them is outside the limits. */
static gf_fitting read_grid(gf_walk *walk, const gf_instance *instance) {
    gf_stream *stream = walk->stream;
    grid_size size;
    stream->grid = gf_rules_at(instance);
    stream->rows_read = 0;
    if (!find_size(&size, walk, stream->grid))
        return gf_unmet(walk, instance->section->key);
    stream->header.rows = size.rows;
    stream->header.columns = size.columns;
    int64_t area = (int64_t)size.rows * size.columns;
    bool ok = area <= GF_MAX_FILE_CELLS - walk->size ||
              gf_refuse(stream, stream->lines->line.data, "%d x %d is more than 2^28 cells",
                        size.rows, size.columns);
    if (ok && walk->stops_at_grid)
        return GF_FITS;
    ok = ok && read_rows(instance->part, stream) &&
         (walk->layout->is_shape || obeys(walk, instance));
    instance->part->layers = ok ? size.layers : 0;
    gf_note_line_end(stream);
    walk->size += area;
    return ok ? GF_FITS : GF_DOES_NOT_FIT;
}

const gf_section_kind gf_grid_kind = {.walk = {[GF_FIT] = fit,
                                               [GF_GENERATE] = generate,
                                               [GF_DECODE] = decode,
                                               [GF_PARSE] = read_grid,
                                               [GF_ENUMERATE] = enumerate},
                                      .write = write_grid,
                                      .longest_text = longest_text,
                                      .mutation_weight = 5,
                                      .mutate = gf_mutate_grid,
                                      .coincide = gf_coincide_grid,
                                      .cross = gf_cross_grid,
                                      .shrink = {[GF_SHRINK_CUT] = gf_cut_grid,
                                                 [GF_SHRINK_CLEAR] = gf_clear_cells,
                                                 [GF_SHRINK_WINDOW] = gf_keep_window,
                                                 [GF_SHRINK_ALIKE] = gf_lower_cells,
                                                 [GF_SHRINK_TURN] = gf_turn_grid},
                                      .observe = gf_observe_grid};
